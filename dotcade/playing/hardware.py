"""The console on a Raspberry Pi's own pins, with no window."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from boards.pi import build_console
from boards.profile import Profile
from dotcade.kit.added import mount
from firmware.loop import run


def play_on_hardware(profile: Profile, seed: int, data: Path, added: Sequence[Path]) -> None:
    packages = mount(added)
    console = build_console(profile, data)
    with ExitStack() as stack:
        for part in (console.buttons, console.display, console.buzzer):
            stack.callback(part.deinit)
        run(console, seed, packages)
