"""Grows a game until `dotcade check` refuses it, and then until the emulated Pico fails with it.

python -m benchmarks.room --uf2 FILE --bootrom FILE --board NAME action:code board:data ...
"""

import re
import tempfile
from bisect import bisect
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks.options import bootrom_option, uf2_option
from boards.profile import Profile
from dotcade.checking.checks import Report, check
from dotcade.checking.fitting import padded
from dotcade.checking.trial import Effort
from dotcade.compiling import compile_games, names_used
from dotcade.flashing.image import drive_files
from dotcade.kit.folder import INIT, MAIN, PACKAGE, open_folders
from dotcade.options import board_option
from firmware.saves.store import Store
from hal.virtual import MemoryStorage
from simulator.pico import STARTED_MS, EmulatedPico

_GAMES = {
    "action": """from firmware.action import UP, WON, ActionGame, World
class Grown(World):
    def start(self): self.rows = [list(range(10)) for _ in range(ROWS)]
    def update(self, pad):
        self.last = [self.random(9) for _ in range(9)]
        self.result = WON if pad.pressed(UP) else None
    def draw(self, screen): screen.pixel(0, 0, "r")
GAME = ActionGame(Grown, size=(8, 8), tick_ms=20)
""",
    "board": """from firmware.kit import UP, WON, ButtonView, Game, Rules
class Grown(Rules):
    def start(self): self.rows = [list(range(10)) for _ in range(ROWS)]
    def legal(self, move): return True
    def play(self, move): self.result = WON if move == UP else None
class Shown(ButtonView):
    def look(self, cell): return cell % 2
GAME = Game(Grown, Shown, undo=False)
""",
}
_FUNCTION = "WORK.append(lambda x: " + " + ".join(f"x * {n}" for n in range(20)) + ")\n"
_GROWTHS: dict[str, Callable[[int], str]] = {
    "code": lambda count: "WORK = []\n" + _FUNCTION * count,
    "data": lambda count: f"TABLE = [[0] * 20 for _ in range({count})]\n",
    "position": lambda count: f"ROWS = {count}\n",
    "names": lambda count: "".join(f"len('w{n}x')\n" for n in range(4 * count)),
}
_MOST = 512
_STEP = 1.2
# Each button with the wait after it, and whether the saves then hold more of the match.
_VISITS = (
    # Into the game, a pause, the other language, and Quit.
    ("a:600 left:300 left:300 a:1800 a:500 a:4500 a:4500 b:1200 up:200 up:200 a:500", True),
    ("up:200 up:200 up:200 right:500 b:500 down:200 a:2500", False),
    # Continue, save to a slot, and open that.
    ("a:1500 a:2000 a:200 b:1000 down:200 down:200 a:500 a:700 down:200 a:500 a:2000", True),
    # A new game in its place, and that game's end.
    ("a:200 b:1000 down:200 a:1200 a:2000 down:200 a:2500 a:200 up:5500", False),
)


def _checked(path: Path, profile: Profile, case: str, count: int) -> Report:
    game, growth = case.split(":")
    path.mkdir(exist_ok=True)
    (path / MAIN).write_text("ROWS = 0\n" + _GROWTHS[growth](count) + _GAMES[game])
    return check(open_folders([path])[0], profile, Effort(frames=150))


def _failure(uf2: Path, bootrom: Path, profile: Profile, report: Report) -> str | None:
    assert report.code
    source = padded(report.folder.board_files()[MAIN], report.code)
    home = f"{PACKAGE}/{report.folder.name}"
    game = compile_games(
        {f"{PACKAGE}/{INIT}": b"", f"{home}/{INIT}": b"", f"{home}/{MAIN}": source}
    )
    files = drive_files(profile, compiled=True, keep=names_used(game)) | game
    stored = 0
    with EmulatedPico(uf2, bootrom, profile, files, running=False, top_speed=None) as pico:
        pico.wait(STARTED_MS)
        for presses, adds in _VISITS:
            for button, ms in (press.split(":") for press in presses.split()):
                pico.press(button, 60)
                pico.wait(int(ms))
                if error := re.search(r"\w+Error[^\r\n]*", pico.printed()):
                    return f"{error[0]}, after {pico.ms / 1000:.0f} s"
            record = Store(MemoryStorage(pico.nvm())).load("game:" + report.folder.name)
            before, stored = stored, record.skipped + len(record.moves) if record else 0
            if (stored > before) != adds:
                return f"the saves held {stored} moves after {pico.ms / 1000:.0f} s"
    return "the game did not end" if stored else None


@click.command(help=__doc__)
@uf2_option
@bootrom_option
@board_option
@click.argument("cases", nargs=-1)
def main(uf2: Path, bootrom: Path, profile: Profile, cases: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for case in cases:
            _grow(uf2, bootrom, profile, Path(scratch, "grown"), case)


def _grow(uf2: Path, bootrom: Path, profile: Profile, path: Path, case: str) -> None:
    def refused(count: int) -> bool:
        return not all(found.slow for found in _checked(path, profile, case, count).findings)

    count = bisect(range(0, _MOST, 4), False, key=refused) * 4 - 4
    verdict, failure = "accepted", None
    while not failure:
        report = _checked(path, profile, case, count)
        assert report.code and report.play
        size = report.code.size + report.play.heaviest.held + report.play.heaviest.saving
        failure = _failure(uf2, bootrom, profile, report)
        click.echo(
            f"{case} of {size / 1024:.1f} KB and {report.code.names} names: {verdict}, and "
            + (f"fails: {failure}" if failure else "plays")
        )
        count, verdict = int(count * _STEP) + 2, "refused"


if __name__ == "__main__":
    main()
