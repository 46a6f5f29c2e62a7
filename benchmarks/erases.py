"""Counts the flash erases of a model of each chip, at 100 moves a day for ten years."""

from benchmarks.chips import CHIPS, NVM, Chip
from firmware.games import BUILT_IN
from firmware.host.remote import Remote
from firmware.model.record import COMPUTER, EASY
from firmware.model.rng import Rng
from firmware.saves.store import CAPACITY, Store
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import VirtualBuzzer

GAMES = 30
TEN_YEARS = 100 * 3652  # Moves.
_SPEED = 2_000_000  # Only so that thinking takes fewer frames.
_PAUSE_AT = 3
_ROOM = 700  # In saves that are full but for the games in hand and their scores.
_STANDS_MS = 5000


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


def measure(chip: Chip, full: bool) -> str:
    """At the worst: every move stands long enough to be stored by itself."""
    if full:
        store = Store(chip.storage())
        store.put("slot:1", b"x" * (CAPACITY - _ROOM))
        store.rest()
        chip.writes.clear()
    console = power_on(chip)
    moves = seen = 0
    blinks = [0]

    def watch() -> None:
        nonlocal seen
        console.shell.store.pass_time(_STANDS_MS)
        blinks.append(chip.dark_erases - seen)
        seen = chip.dark_erases

    seen, console.after_frame = chip.dark_erases, watch
    for number in range(GAMES):
        play(console, BUILT_IN[number % len(BUILT_IN)], number)
        moves += console.state()["moves"]
    wear = chip.wear()
    nvm = wear.pop(NVM, 0) * TEN_YEARS // moves
    drive = max(wear.values(), default=0) * TEN_YEARS // moves
    return (
        f"{chip.erases() * 100 / moves:.1f} erases a day; in ten years {nvm:,} of nvm and "
        f"{drive:,} of the drive's most worn block; up to {max(blinks)} in one blink"
    )


if __name__ == "__main__":
    for name, model in CHIPS.items():
        print(f"{name}: {measure(model(), False)}")
        print(f"{name}, full saves: {measure(model(), True)}")
    worn = CHIPS["RP2"]()
    worn.heap_block = 512
    print(f"RP2, full saves, no block of heap over 512 bytes: {measure(worn, True)}")
