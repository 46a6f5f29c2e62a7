"""The console on a Raspberry Pi's own pins, with no window."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from boards.pi import build_console
from boards.profile import Profile
from dotcade.kit.added import mount
from dotcade.kit.lineup import chosen_folders
from dotcade.programs.program import Program
from dotcade.programs.running import run_program
from firmware.loop import run
from hal.line import Line


def play_on_hardware(
    profile: Profile,
    seed: int,
    data: Path,
    added: Sequence[Path],
    line: Line | None = None,
    program: Program | None = None,
) -> None:
    console = build_console(profile, data.absolute())
    with ExitStack() as stack:
        for part in (console.buttons, console.display, console.buzzer):
            stack.callback(part.deinit)
        if console.line:
            stack.callback(console.line.deinit)
        console.line = line or console.line
        if program:
            run_program(program, console)
        else:
            # Only now, since a zip that root had unpacked would be closed to the user.
            games = mount(chosen_folders(profile, added))
            run(console, seed, games, lineup=profile.lineup)
