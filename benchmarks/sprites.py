"""Sprites over scrolling tiles, on the emulated Pico: python -m benchmarks.sprites --uf2 ...

It reports the time from one picture on the panel to the next, and then whether a script gives the
same frames there as on the desktop.
"""

import re
import shutil
import tempfile
from pathlib import Path

import click

from benchmarks.options import bootrom_option, uf2_option
from boards.profile import DEFAULT, Profile
from dotcade.compiling import compile_games, names_used
from dotcade.flashing.image import drive_files
from dotcade.kit.added import mount
from dotcade.kit.folder import INIT, MAIN, PACKAGE, open_folders
from dotcade.link import connect
from dotcade.options import profile_named
from dotcade.scripts.target import Target
from firmware.model.record import NORMAL
from hal.buttons import A
from simulator.headless import headless
from simulator.pico import EmulatedPico
from simulator.pico.emulated import STARTED_MS

GAME = Path(__file__).with_name("swarm")
_TO_THE_GAME = ("a", "right", "right", "right", "a", "a")
_PRESS_EVERY_MS = 1000


def write_game(home: Path, profile: Profile, layers: int) -> Path:
    """A copy that fills this panel."""
    game = shutil.copytree(GAME, home / GAME.name)
    source = (game / MAIN).read_text("utf-8")
    fitted = f"= {profile.width}, {profile.height}, {layers}"
    (game / MAIN).write_text(source.replace("= 64, 32, 1", fitted), "utf-8")
    return game


def drive(path: Path, profile: Profile) -> dict[str, bytes]:
    """With the game on it unchecked: `dotcade check` would not let one read the chip's clock."""
    (folder,) = open_folders([path])
    files = {f"{PACKAGE}/{folder.name}/{file}": data for file, data in folder.board_files().items()}
    game = compile_games(files | {f"{PACKAGE}/{INIT}": b""})
    return drive_files(profile, compiled=True, keep=names_used(game)) | game


def timed(pico: EmulatedPico, seconds: int) -> list[list[int]]:
    """The stopwatch's reports, while someone presses A for a sound every second."""
    pico.wait(STARTED_MS)
    for button in _TO_THE_GAME:
        pico.press(button)
        pico.wait(_PRESS_EVERY_MS)
    printed = ""
    reports: list[list[int]] = []
    while sum(ms for _, ms, _ in reports) < seconds * 1000:
        pico.press("a")
        pico.wait(_PRESS_EVERY_MS)
        printed += pico.printed()
        found = re.findall(r"frames (\d+) (\d+) (\d+)\r?\n", printed)
        reports = [list(map(int, report)) for report in found]
        if pico.ms > 2000 * seconds + 60_000:
            raise click.ClickException(f"the game stopped; the board printed: {printed}")
    return reports


def frames_of(target: Target) -> list[int]:
    """Twenty-five seconds of play."""
    target.start(GAME.name, None, NORMAL, 0)
    frames = []
    for _ in range(60):
        target.press(A)
        target.wait(340)
        frames.append(target.state()["frame"])
    return frames


@click.command(help=__doc__)
@uf2_option
@bootrom_option
@click.option("--seconds", default=300)
@click.option("--board", "build", default=DEFAULT)
@click.option("--layers", default=1, type=click.IntRange(0, 2))
def main(uf2: Path, bootrom: Path, seconds: int, build: str, layers: int) -> None:
    profile = profile_named(build)
    home = click.get_current_context().with_resource(tempfile.TemporaryDirectory())
    game = write_game(Path(home), profile, layers)
    files = drive(game, profile)
    with EmulatedPico(uf2, bootrom, profile, files, running=False, top_speed=None) as pico:
        counts, times, longest = zip(*timed(pico, seconds), strict=True)
        notes = len(pico.notes())
    click.echo(
        f"{sum(counts):,} frames and {notes:,} notes in {sum(times) / 1000:.0f} s: "
        f"{1000 * sum(counts) / sum(times):.1f} frames a second, the longest {max(longest)} ms"
    )
    with EmulatedPico(uf2, bootrom, profile, files, top_speed=None) as pico:
        pico.wait(STARTED_MS)
        with connect(pico.port) as board, board.script(1) as target:
            theirs = frames_of(target)
    ours = frames_of(headless(profile, 1, added=mount([game])))
    same = sum(a == b for a, b in zip(ours, theirs, strict=True))
    click.echo(f"{same} of {len(ours)} frames, {len(set(ours))} different, are as on the desktop")


if __name__ == "__main__":
    main()
