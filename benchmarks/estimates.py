"""What `dotcade check` says of some games, beside what the emulated Pico then does.

python -m benchmarks.estimates --uf2 FILE --bootrom FILE
"""

import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from benchmarks.added_games import unchecked_drive
from benchmarks.options import bootrom_option, uf2_option
from boards.profile import DEFAULT, load_profile
from dotcade.checking.checks import Report, check
from dotcade.checking.trial import Effort
from dotcade.host.target import LiveTarget
from dotcade.kit.folder import EXAMPLES, MAIN, open_folders
from dotcade.kit.starter import write_starter
from dotcade.link import connect
from firmware.host.wire import LOADING
from hal.buttons import DOWN, LEFT, RIGHT, UP, A
from simulator.pico import STARTED_MS, EmulatedPico

PROFILE = load_profile(DEFAULT)
PRESSES = 40
_MOVE = "        self.flip(move)\n"  # In the starter game.
_DEPTHS = range(10, 40)


def starter(path: Path, in_each_move: str = "pass", at_the_end: str = "") -> Path:
    write_starter(path)
    source = (path / MAIN).read_text().replace(_MOVE, f"{_MOVE}        {in_each_move}\n")
    (path / MAIN).write_text(source + at_the_end)
    return path


def diving(path: Path, depth: str) -> Path:
    return starter(path, f"dive({depth})", "def dive(depth): return depth and dive(depth - 1)\n")


def checked(path: Path, frames: int = 2000) -> Report:
    (folder,) = open_folders([path])
    return check(folder, PROFILE, Effort(frames))


@contextmanager
def playing(uf2: Path, bootrom: Path, path: Path) -> Iterator[LiveTarget]:
    with EmulatedPico(uf2, bootrom, files=unchecked_drive(PROFILE, [path]), top_speed=None) as pico:
        pico.wait(STARTED_MS)
        with connect(pico.port) as board, board.timed(1) as target:
            target.start(path.name, None)
            target.wait(1000)
            target.take_frames()
            yield target


def frame_times(target: LiveTarget) -> list[int]:
    """Of the frames of play, under random presses."""
    chance, times = random.Random(1), []
    for _ in range(PRESSES):
        target.press(chance.choice((UP, DOWN, LEFT, RIGHT, A, A)))
        target.wait(100)
        frames = target.take_frames()
        if target.state()["result"]:
            break
        times += [frame.panel_ms for frame in frames if not frame.flags & LOADING]
    return times


def deepest_on_board(target: LiveTarget) -> int:
    for depth in _DEPTHS:
        target.press(A)
        if target.state()["error"]:
            return depth - 1
    raise click.ClickException("the stack never ran out")


@click.command(help=__doc__)
@uf2_option
@bootrom_option
def main(uf2: Path, bootrom: Path) -> None:
    on_pico = partial(playing, uf2, bootrom)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        busy = starter(home / "busy", "for _ in range(8000): pass")
        for path in (starter(home / "starter"), busy, *EXAMPLES.values()):
            summary = checked(path).play
            assert summary
            with on_pico(path) as target:
                times = frame_times(target)
            click.echo(
                f"{path.name}: the slowest frame is estimated at {summary.slowest_ms:.0f} ms, "
                f"and of {len(times)} emulated is {max(times)} ms"
            )
        refused = next(n for n in _DEPTHS if checked(diving(home / f"d{n}", str(n)), 100).findings)
        with on_pico(diving(home / "deep", f"self.presses + {_DEPTHS[0]}")) as target:
            click.echo(f"recursion: estimated {refused - 1}, emulated {deepest_on_board(target)}")


if __name__ == "__main__":
    main()
