"""Counts the flash erases that 100 games cost on a model of each chip."""

from benchmarks.chips import CHIPS, Chip
from firmware.games import BUILT_IN
from firmware.host.remote import Remote
from firmware.model.record import COMPUTER, EASY
from firmware.model.rng import Rng
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import VirtualBuzzer

GAMES = 100
_SPEED = 2_000_000  # Only so that thinking takes fewer frames.
_PAUSE_AT = 3


def power_on(chip: Chip, seed: int = 1) -> Remote:
    return Remote(Framebuffer(16, 16), VirtualBuzzer(), chip.storage(), Serial(), _SPEED, seed)


def play(console: Remote, game: str, seed: int) -> None:
    """A whole game against the computer, by the buttons, with one pause."""
    console.start(game, COMPUTER, EASY)
    match = console.shell.arcade.current().match
    assert match.game.opponent
    person = match.game.opponent(Rng(seed))
    width = len(console.state()["board"][0])
    turns = 0
    while not match.rules.result:
        for _ in person.think(match.rules.visible(), EASY):
            pass
        y, x = divmod(person.move, width)
        while (cursor := console.cursor()) != [x, y]:
            assert cursor
            across = RIGHT if cursor[0] < x else LEFT
            console.press(across if cursor[0] != x else DOWN if cursor[1] < y else UP)
        console.press(A)
        console.settle()
        turns += 1
        if turns == _PAUSE_AT and not match.rules.result:
            console.press(B)
            console.press(B)


def measure(name: str, chip: Chip) -> None:
    console = power_on(chip)
    moves = seen = in_play = 0

    def watch() -> None:
        nonlocal seen, in_play
        if console.shell.router.screen.name == "game":
            in_play += sum(write.erases for write in chip.writes[seen:])
        seen = len(chip.writes)

    console.after_frame = watch
    for number in range(GAMES):
        play(console, BUILT_IN[number % len(BUILT_IN)], number)
        moves += console.state()["moves"]
    print(f"{name}: {chip.erases()} erases ({in_play} in play) for {GAMES} games, {moves} moves")


if __name__ == "__main__":
    for name, model in CHIPS.items():
        measure(name, model())
