"""Executed firmware lines a frame, in whole games on each size of panel."""

import random
from collections.abc import Iterator

import click

from boards.profile import load_profile
from firmware.games import BUILT_IN
from firmware.host.remote import Remote
from firmware.model.record import COMPUTER, EASY, FRIEND, HARD
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from simulator.headless import headless
from simulator.lines import LineCounter

PROFILES = ("pico-hub75", "pico2-hub75-64", "pico-ws2812-32", "pico-ws2812-16", "pico-max7219")
CURSOR_LIMIT, FRAME_LIMIT = 4000, 10_000


def worst_frames(profile: str, game: str, mode: str, level: str, moves: int) -> tuple[int, int]:
    """The most lines in a frame that moves the cursor, and in any frame of the match."""
    pico = load_profile("pico-hub75").speed
    remote = headless(load_profile(profile), seed=1)
    remote.shell.work_per_frame = remote.shell.work_per_frame * pico // remote.shell.console.speed
    remote.start(game, mode, level)
    shell, worst = remote.shell, [0, 0]
    arrow = False

    with LineCounter() as lines:

        def count() -> None:
            if not shell.router.task and shell.router.screen.name != "over":
                worst[0] = max(worst[0], lines.count * (arrow and shell.pressed))
                worst[1] = max(worst[1], lines.count)
            lines.count = 0

        remote.after_frame = count
        for button in _presses(remote, moves):
            arrow = button <= RIGHT
            lines.count = 0
            remote.press(button)
    return worst[0], worst[1]


def _presses(remote: Remote, moves: int) -> Iterator[int]:
    """Moves all over the board, with a pause and the extra button now and then."""
    dice = random.Random(1)
    for move in range(moves):
        if remote.shell.router.screen.name == "handover":
            yield A
        for arrow in (dice.choice((LEFT, RIGHT)), dice.choice((UP, DOWN))):
            yield from [arrow] * dice.randrange(8)
        yield A
        yield dice.choice((LEFT, RIGHT))
        remote.settle()
        if remote.shell.router.screen.name == "over":
            return
        if move % 10 == 9:
            yield from (B, DOWN, B, EXTRA)
            remote.wait(5000)


@click.command(help=__doc__)
def main() -> None:
    click.echo(f"Limits: {CURSOR_LIMIT:,} for a cursor move, {FRAME_LIMIT:,} for any frame")
    for profile in PROFILES:
        for game in BUILT_IN:
            plans = ((FRIEND, EASY, 400), (COMPUTER, HARD, 12))
            figures = [worst_frames(profile, game, *plan) for plan in plans]
            cursor, frame = map(max, zip(*figures, strict=True))
            click.echo(f"{profile:16} {game:12} cursor {cursor:6,}  any frame {frame:6,}")


if __name__ == "__main__":
    main()
