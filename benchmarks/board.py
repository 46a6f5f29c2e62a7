"""A board's speed and heap, read over USB: python -m benchmarks.board --port PORT

The board runs its usual loop in real time, so garbage collections count. Only the evening
uses the board's saves, and it puts them back.
"""

from collections.abc import Iterator
from itertools import pairwise
from statistics import mean

import click

from benchmarks.evening import SEED, Evening, borrowed_saves, first_saves, long_game
from dotcade.errors import UserError
from dotcade.host.board import Board
from dotcade.host.rehearsal import Rehearsal
from dotcade.host.target import LiveTarget
from dotcade.host.timing import gaps, open_menu, opening_ms, repeat, thoughts, waits
from dotcade.link import connect
from firmware.games import BUILT_IN
from firmware.host.wire import ANIMATING, LOADING, THINKING
from firmware.model.record import COMPUTER, HARD, LEVELS, NORMAL
from firmware.saves.store import Store
from hal.buttons import A, B
from hal.virtual import MemoryStorage

PARTS = ("speed", "menus", "heap", "switches", "evening")
_BETWEEN_PRESSES_MS = 200
SWITCHES = 30


def switch_games(board: Board, target: LiveTarget, rounds: int) -> list[int]:
    """The free heap after each round of all the games, in the last of them."""
    free = []
    for _ in range(rounds):
        for game in BUILT_IN:
            target.start(game, COMPUTER, HARD)
        free.append(board.free() or 0)
    return free


def _spread(values: list[int]) -> str:
    if not values:
        return "none"
    most = sorted(values)[len(values) * 95 // 100]
    return f"mean {mean(values):.0f}, 95% within {most}, worst {max(values)} ms, of {len(values)}"


def _speed(board: Board, game: str, skill: str, seed: int, turns: int) -> Iterator[str]:
    rehearsal = Rehearsal(board.profile, seed)
    rehearsal.start(game, COMPUTER, HARD)
    rehearsal.play(skill, turns)
    with board.timed(seed) as target:
        open_menu(target)
        yield f"opens, with its opponent, in {opening_ms(target, rehearsal)} ms"
        frames = repeat(target, rehearsal, fidget=True)
    animated = gaps(frames, ANIMATING)
    yield f"press to panel: {_spread(waits(frames, False))}"
    yield f"press to panel while thinking: {_spread(waits(frames, True))}"
    yield f"frames while thinking: {_spread(gaps(frames, THINKING))}"
    yield f"frames of animations: {1000 / mean(animated):.0f} a second; {_spread(animated)}"
    yield f"hard thinks: {_spread(thoughts(frames))}"


def _heap(board: Board, game: str, skill: str, seed: int, turns: int) -> Iterator[str]:
    rehearsal = Rehearsal(board.profile, seed)
    rehearsal.start(game, COMPUTER, HARD)
    rehearsal.play(skill, 2)
    rehearsal.visit_menus()
    rehearsal.play(skill, turns)
    with board.timed(seed) as target:
        target.weigh()
        target.take_frames()  # These were not weighed.
        frames = repeat(target, rehearsal)
    yield f"lowest free heap: {min(frame.free for frame in frames)} bytes, of {len(frames)} frames"


def slowest_saves() -> bytes:
    """In Russian, nearly full, and with the longest match to continue."""
    storage = MemoryStorage(first_saves())
    store = Store(storage)
    store.keep("game:gomoku", long_game())
    store.put("settings", b"\3\1\0\5\0ru")
    return storage.read()


def _menus(board: Board) -> Iterator[str]:
    saves = slowest_saves()
    rehearsal = Rehearsal(board.profile, SEED, storage=MemoryStorage(saves))
    rehearsal.press(A)
    rehearsal.choose("gomoku", "continue")
    rehearsal.press(B)
    for entries in (["new_game"], ["open"], ["help"], ["save", "slot:2"], ["settings", "saves"]):
        rehearsal.choose(*entries)
        rehearsal.press(*[B] * len(entries))
    rehearsal.choose("quit")
    screens = ["title", *rehearsal.screens]
    slowest: dict[str, int] = {}
    with board.timed(SEED, saves) as target:
        for (_, button), (before, after) in zip(rehearsal.steps, pairwise(screens), strict=True):
            target.press(button)
            target.wait(_BETWEEN_PRESSES_MS)
            frames = target.take_frames()
            if not any(frame.flags & LOADING for frame in frames):
                name = f"a move in {after}" if before == after else f"{after} opens"
                slowest[name] = max(slowest.get(name, 0), *(frame.waited_ms for frame in frames))
        if target.state()["screen"] != screens[-1]:
            raise UserError("the board came to another screen than the simulator")
    yield from (f"{name}: {ms} ms at worst" for name, ms in sorted(slowest.items()))


def _evening(port: str) -> Iterator[str]:
    """The heap after every step but an arrow's, with what a host takes added back."""
    with connect(port) as board:
        evening, own = Evening(board), board.saves()
        board.restore(first_saves())
        with board.lasting_script(SEED):
            pass  # The names that a host leaves behind are then not added back.
    lows: dict[str, tuple[int, int]] = {}  # For each game, the least free and the largest block.
    with connect(port) as board, borrowed_saves(board, own):
        with board.lasting_script(SEED):
            host = (board.free_before or 0) - (board.free() or 0)

        def weigh(index: int) -> None:
            game, step = evening.games[index], evening.steps[index]
            if game in BUILT_IN and (step[0] != "press" or step[1] in (A, B)):
                free = board.free() or 0
                if game not in lows or free < lows[game][0]:
                    lows[game] = free, board.largest_block() or 0

        evening.play_on(board, weigh)
    yield f"a host takes {host} bytes, with {len(evening.added)} added games"
    for game, (free, block) in lows.items():
        yield f"{game}: least free heap {free + host} bytes; with a host, largest block {block}"


@click.command(help=__doc__)
@click.option("--port", required=True, help="A device, or any pyserial URL.")
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS)
@click.option("--game", "games", type=click.Choice(BUILT_IN), multiple=True, default=BUILT_IN)
@click.option("--skill", type=click.Choice(LEVELS), default=NORMAL, help="Of hard's opponent.")
@click.option("--turns", default=1000, help="Cut each match short, for a slow emulator.")
@click.option("--seed", default=1)
def main(
    port: str, parts: tuple[str, ...], games: tuple[str, ...], skill: str, turns: int, seed: int
) -> None:
    try:
        with connect(port) as board:
            click.echo(f"{board.name}: title at {board.title_ms} ms, buttons at {board.ready_ms}")
            weighable = board.free() is not None
            if weighable:
                click.echo(f"a host takes {board.host_size()} bytes")
            for game in games:
                for part, measure in (("speed", _speed), ("heap", _heap)):
                    if part in parts and (weighable or part == "speed"):
                        for line in measure(board, game, skill, seed, turns):
                            click.echo(f"{game}: {line}")
            if "switches" in parts and weighable:
                with board.timed(seed) as target:
                    free = switch_games(board, target, 1 + SWITCHES // len(BUILT_IN))
                click.echo(f"free heap after every third of {SWITCHES} switches: {free}")
            for line in _menus(board) if "menus" in parts else ():
                click.echo(f"menus: {line}")
        for line in _evening(port) if "evening" in parts and weighable else ():
            click.echo(f"evening: {line}")
    except UserError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
