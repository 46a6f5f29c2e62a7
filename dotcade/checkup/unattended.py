"""The hardware tests that need nobody. Each gives what it found, or raises."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median

from boards.kinds.ws2812 import Ws2812
from boards.lineup import Lineup
from dotcade.checkup import suite
from dotcade.checkup.outcome import FailedError, SkippedError
from dotcade.host.board import Board
from dotcade.host.rehearsal import Rehearsal
from dotcade.host.timing import gaps, open_menu, opening_ms, repeat, waits
from firmware.host.wire import ANIMATING

SEED = 7
_DRIVERS = {
    **{part: f"console.{part}" for part in ("display", "buzzer", "clock", "storage", "serial")},
    "buttons": "buttons",  # The loop has wrapped the console's, so this is the driver itself.
}
# Short ones, since an emulator is slow.
_MATCHES = (("battleship", "solo"), ("four", "computer", "easy"), ("gomoku", "computer", "normal"))
_LEAKED_BYTES = 1024


def _driver(part: str, board: Board) -> str:
    """Sends only the functions that it needs, since a board has no room to compile them all."""
    statements = ast.parse(inspect.getsource(suite)).body
    functions = {s.name: ast.unparse(s) for s in statements if isinstance(s, ast.FunctionDef)}
    needed = [f"check_{part}({_DRIVERS[part]})"]
    for source in needed:
        needed += [functions.pop(name) for name in list(functions) if f"{name}(" in source]
    constants = [ast.unparse(s) for s in statements if not isinstance(s, ast.FunctionDef)]
    result: str = board.execute("\n".join([*constants, *needed[::-1], "result = 'as it should'"]))
    return result


def _begun(board: Board, game: str, *options: str) -> Rehearsal:
    _need(board, game)
    rehearsal = Rehearsal(replace(board.profile, lineup=Lineup()), SEED)
    rehearsal.start(game, *options)
    return rehearsal


def _game(match: tuple[str, ...], board: Board) -> str:
    """A whole one in virtual time."""
    rehearsal = _begun(board, *match)
    rehearsal.hurry()
    states = iter(rehearsal.settled)
    with board.script(SEED, at_title=True) as target:
        for name, *arguments in rehearsal.steps:
            getattr(target, name)(*arguments)
            if name == "settle" and (found := target.state()) != (wanted := next(states)):
                other = {key: found.get(key) for key in wanted if found.get(key) != wanted[key]}
                raise FailedError(f"at move {wanted['moves']}, unlike the simulator: {other}")
        simulated = rehearsal.remote
        if (target.pixels(), target.record()) != (simulated.pixels(), simulated.record()):
            raise FailedError("its last picture or its record is unlike the simulator's")
    return f"{rehearsal.settled[-1]['moves']} moves, as in the simulator"


def _start(board: Board) -> str:
    return _within({"the title": (board.title_ms, 3000)})


def _speed(board: Board) -> str:
    """Medians, since a computer that stands in for a board may be busy with other things."""
    profile, rehearsal = board.profile, _begun(board, "battleship", "solo")
    rehearsal.play(turns=2)
    with board.timed(SEED) as target:
        open_menu(target)
        opened_ms = opening_ms(target, rehearsal)
        frames = repeat(target, rehearsal)
    # A chain of WS2812 takes 30 us for each LED, whatever the firmware does.
    chain_ms = 0.03 * profile.width * profile.height * isinstance(profile.panel, Ws2812)
    return _within(
        {
            "a game opens": (opened_ms, 2000),
            "a press": (median(waits(frames, thinking=False)), 50 + chain_ms),
            "a frame": (median(gaps(frames, ANIMATING)), 1000 / 30 + chain_ms),
        }
    )


def least_free(board: Board) -> int:
    """The heap's bytes with the hardest opponents loaded, which each game must give back."""
    _need(board, "gomoku", "four")
    if board.free() is None:
        raise SkippedError("only CircuitPython and MicroPython tell their free heap")
    free = []
    with board.timed(SEED) as target:
        for game in ("gomoku", "four", "gomoku", "four"):
            target.start(game, "computer", "hard")
            free.append(board.free() or 0)
        if error := target.state()["error"]:
            raise FailedError(error)
    # A name stays in memory once it is seen, so only a return to the same game compares.
    if free[3] < free[1] - _LEAKED_BYTES:
        raise FailedError(f"games do not give their heap back: {free} bytes free")
    return min(free)


def _need(board: Board, *games: str) -> None:
    for game in games:
        if game not in board.games:
            raise SkippedError(f"{game} is not on this console")


def _within(times: dict[str, tuple[float, float]]) -> str:
    """Each has its milliseconds, and the most that it may take."""
    said = ", ".join(
        f"{name} {ms:.0f} ms" + f" (over {most:.0f})" * (ms > most)
        for name, (ms, most) in times.items()
    )
    if any(ms > most for ms, most in times.values()):
        raise FailedError(said)
    return said


TESTS: dict[str, Callable[[Board], str]] = {
    "start": _start,
    **{f"{part} driver": partial(_driver, part) for part in _DRIVERS},
    **{match[0]: partial(_game, match) for match in _MATCHES},
    "speed": _speed,
    "heap": lambda board: f"{least_free(board) / 1024:.1f} KB free in a game, with a host",
}
