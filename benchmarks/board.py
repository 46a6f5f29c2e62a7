"""A board's speed and heap, read through the link: python -m benchmarks.board --port PORT

The board runs its usual loop in real time, so garbage collections count. Its saves are untouched.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import mean

import click

from benchmarks.player import Rehearsal
from dotcade.errors import UserError
from dotcade.link import Board, connect
from dotcade.link.target import Frame, LiveTarget
from firmware.games import BUILT_IN
from firmware.link.wire import ANIMATING, LOADING, THINKING
from firmware.record import COMPUTER, FRIEND, HARD, LEVELS, NORMAL
from hal.buttons import LEFT, RIGHT, A
from hal.clock import elapsed

PARTS = ("speed", "heap", "switches")
SWITCHES = 30
_FIDGETS = 2  # Pairs of presses in each of the computer's turns.


def span(frames: list[Frame]) -> int:
    return elapsed(frames[0].began, frames[-1].began) + frames[-1].total_ms


def open_menu(target: LiveTarget) -> None:
    """From the title. Players come through the menu, which loads some of what games need."""
    target.press(A)
    target.take_frames()


def opening_ms(target: LiveTarget, rehearsal: Rehearsal) -> int:
    """Use up a rehearsal's first step, which starts a match, and time that to the first frame."""
    target.start(*rehearsal.steps.pop(0)[1:])
    frames = target.take_frames()
    first = next(index for index, frame in enumerate(frames) if frame.flags & LOADING)
    return span(frames[first:])


def waits(frames: list[Frame], thinking: bool) -> list[int]:
    """From each press to the panel, for the presses that came during a thought or outside one."""
    return [
        frame.waited_ms
        for before, frame in pairwise(frames)
        if frame.waited_ms and bool(before.flags & THINKING) == thinking
    ]


def gaps(frames: list[Frame], flag: int) -> list[int]:
    """From the start of each frame with this flag to the start of the next."""
    return [elapsed(a.began, b.began) for a, b in pairwise(frames) if a.flags & flag]


def thoughts(frames: list[Frame]) -> list[int]:
    runs = groupby(frames, key=lambda frame: frame.flags & THINKING)
    return [span(list(run)) for thinking, run in runs if thinking]


def repeat(target: LiveTarget, rehearsal: Rehearsal, fidget: bool = False) -> list[Frame]:
    """The frames of its steps. To `fidget` is to press while the computer thinks."""
    settled = iter(rehearsal.settled)
    for name, *arguments in rehearsal.steps:
        if name == "settle" and fidget:
            _fidget(target, next(settled)["cursor"][0])
        getattr(target, name)(*arguments)
    frames = target.take_frames()
    found, wanted = target.state(), rehearsal.settled[-1]
    if (found["error"], found["board"]) != (None, wanted["board"]):
        raise UserError(f"the board played another game than the simulator: {found}")
    return frames


def _fidget(target: LiveTarget, column: int) -> None:
    """There and back, away from an edge at which the cursor would stop."""
    target.wait(40)
    for _ in range(_FIDGETS):
        if target.frames[-1].flags & THINKING:
            for arrow in (LEFT, RIGHT) if column else (RIGHT, LEFT):
                target.press(arrow)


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
    rehearsal.start(game, FRIEND)
    rehearsal.start(game, COMPUTER, HARD)
    rehearsal.play(skill, turns)
    with board.timed(seed) as target:
        open_menu(target)
        yield f"opens in {opening_ms(target, rehearsal)} ms"
        yield f"its opponent then loads in {opening_ms(target, rehearsal)} ms"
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
                click.echo(f"the link itself takes {board.link_size()} bytes")
            for game in games:
                for part, measure in (("speed", _speed), ("heap", _heap)):
                    if part in parts and (weighable or part == "speed"):
                        for line in measure(board, game, skill, seed, turns):
                            click.echo(f"{game}: {line}")
            if "switches" in parts and weighable:
                with board.timed(seed) as target:
                    free = switch_games(board, target, 1 + SWITCHES // len(BUILT_IN))
                click.echo(f"free heap after every third of {SWITCHES} switches: {free}")
    except UserError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
