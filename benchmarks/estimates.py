"""What `dotcade check` says of some games, beside what the emulated Pico then does.

python -m benchmarks.estimates --uf2 FILE --bootrom FILE
"""

import random
import tempfile
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from benchmarks.added_games import unchecked_drive
from benchmarks.options import bootrom_option, uf2_option
from boards.profile import DEFAULT, load_profile
from dotcade.checking.checks import Report, check
from dotcade.checking.trial import Effort
from dotcade.host.board import Board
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
_EXAMPLES = ("blocks", "rally", "raider", "checkers")
PAINTINGS = {
    "tiles": "screen.tiles(['#+##+'] * 8, -self.x, 0, TILES, wraps=True)",
    "sprites": "for n in range(40): screen.sprite(BALL, self.x + n, n % 24)",
    "pixels": "for n in range(100): screen.pixel((self.x + n) % 64, n % 32, 'r')",
    "lines": "for y in range(2): screen.line(0, y, 63, 31, 'y')",
}
_PAINTER = """
from firmware.action import ActionGame, Sprite, World
BALL = Sprite("rrwwrr..\\n.bbyybb.\\n" * 4)
TILES = {"#": Sprite("Gggd\\n" * 4), "+": Sprite("boob\\n" * 4)}
class Painter(World):
    def start(self): self.x = 0
    def update(self, pad): self.x = (self.x + 1) % 16
    def draw(self, screen):
        PAINT
GAME = ActionGame(Painter, size=(64, 32), tick_ms=100)
"""


def starter(path: Path, in_each_move: str = "pass", at_the_end: str = "") -> Path:
    write_starter(path)
    source = (path / MAIN).read_text().replace(_MOVE, f"{_MOVE}        {in_each_move}\n")
    (path / MAIN).write_text(source + at_the_end)
    return path


def diving(path: Path, depth: str) -> Path:
    return starter(path, f"dive({depth})", "def dive(depth): return depth and dive(depth - 1)\n")


def painter(path: Path, line: str) -> Path:
    path.mkdir()
    (path / MAIN).write_text(_PAINTER.replace("PAINT", line))
    return path


def checked(path: Path, frames: int = 2000) -> Report:
    (folder,) = open_folders([path])
    return check(folder, PROFILE, Effort(frames))


@contextmanager
def playing(board: Board, path: Path) -> Iterator[LiveTarget]:
    with board.timed(1) as target:
        target.start(path.name, None)
        target.wait(1000)
        target.take_frames()
        yield target


def frame_times(target: LiveTarget) -> list[int]:
    """Of the frames of play, under random presses."""
    chance, times = random.Random(1), []
    target.press(UP)  # It ends any notice, after which the game's pictures are loaded again.
    target.wait(200)
    target.take_frames()
    for _ in range(PRESSES):
        target.press(chance.choice((UP, DOWN, LEFT, RIGHT, A, A)))
        target.wait(100)
        frames = target.take_frames()
        if target.state()["result"]:
            break
        times += [frame.panel_ms for frame in frames if not frame.flags & LOADING]
    return times


def painting_time(target: LiveTarget) -> int:
    """The middle one of five ticks' frames, and so one with no garbage collection."""
    target.wait(500)
    return sorted(frame.panel_ms for frame in target.take_frames())[-3]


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
    home = Path(click.get_current_context().with_resource(tempfile.TemporaryDirectory()))
    busy = starter(home / "busy", "for _ in range(8000): pass")
    games = [starter(home / "starter"), busy, *(EXAMPLES[name] for name in _EXAMPLES)]
    painters = [painter(home / name, line) for name, line in PAINTINGS.items()]
    deep = diving(home / "deep", f"self.presses + {_DEPTHS[0]}")
    files = unchecked_drive(PROFILE, [*games, *painters, deep])
    with EmulatedPico(uf2, bootrom, files=files, top_speed=None) as pico:
        pico.wait(STARTED_MS)
        with connect(pico.port) as board:
            emulated = {}
            for path in games:
                with playing(board, path) as target:
                    emulated[path] = max(frame_times(target))
            for path in painters:
                with playing(board, path) as target:
                    emulated[path] = painting_time(target)
            with playing(board, deep) as target:
                deepest = deepest_on_board(target)
    for path, ms in emulated.items():
        summary = checked(path, 2000 if path in games else 300).play
        assert summary
        click.echo(f"{path.name}: estimated {summary.slowest_ms:.0f} ms, emulated {ms} ms")
    refused = bisect(
        _DEPTHS, 0, key=lambda n: len(checked(diving(home / f"d{n}", str(n)), 100).findings)
    )
    click.echo(f"recursion: estimated {_DEPTHS[refused - 1]}, emulated {deepest}")


if __name__ == "__main__":
    main()
