"""The evening's worst part by the board's own buttons: pytest THIS_FILE --uf2 FILE --bootrom FILE.

No host takes any of the heap, so this is what a player has.
"""

import pytest

from benchmarks.added_games import unchecked_drive, write_games
from benchmarks.evening import STONES, first_saves, long_game
from boards.profile import load_profile
from dotcade.host.rehearsal import Rehearsal
from firmware.memory.heap import SHORT
from firmware.saves.store import Store
from hal.buttons import DOWN, LEFT, NAMES, UP, A, B
from hal.virtual import MemoryStorage
from simulator.pico import STARTED_MS, EmulatedPico

SPARE_KB = 4


def rehearse(profile, nvm):
    rehearsal = Rehearsal(profile, 1, storage=MemoryStorage(nvm))
    rehearsal.remote.shell.memory.size = SHORT
    rehearsal.press(A)
    rehearsal.choose("gomoku", "continue")
    for _ in range(2):  # In each language.
        rehearsal.press(B)
        rehearsal.choose("settings", "language")
        rehearsal.press(B, B)
        rehearsal.visit_menus()
        rehearsal.press(A)
        rehearsal.do("settle")
        rehearsal.press(B)
        rehearsal.choose("undo")
    rehearsal.press(B)
    rehearsal.choose("replay")
    rehearsal.press(UP, UP, LEFT, DOWN, B, B)
    rehearsal.choose("save", "slot:2", "yes")
    rehearsal.choose("hint")
    rehearsal.do("settle")
    rehearsal.press(A)
    rehearsal.do("settle")
    return rehearsal


@pytest.mark.parametrize(
    ("name", "taken_kb"), [("picow-ws2812-16", 0), ("pico-hub75", 28)], ids=["Pico W", "SAMD51"]
)
def test_a_long_game_with_full_saves_leaves_heap_to_spare(pico_images, tmp_path, name, taken_kb):
    profile, storage = load_profile(name), MemoryStorage(first_saves())
    Store(storage).keep("game:gomoku", long_game())
    drive = unchecked_drive(profile, write_games(profile, tmp_path))
    with EmulatedPico(
        *pico_images,
        profile,
        drive,
        nvm=storage.read(),
        take_heap_kb=taken_kb + SPARE_KB,
        running=False,
        top_speed=None,
    ) as pico:
        pico.wait(STARTED_MS)
        rehearsal = rehearse(profile, storage.read())
        for (step, *button), screen in zip(rehearsal.steps, rehearsal.screens, strict=True):
            if step == "press":
                pico.press(NAMES[button[0]])
            pico.wait(1500 if button in ([A], [B]) else 200 if button else 9000)
            if screen == "confirm":  # It takes no yes until it can have been read.
                pico.wait(3000)
            assert "Error" not in (printed := pico.printed()), printed
        pico.wait(5000)
        store = Store(MemoryStorage(pico.nvm()))
    assert [len(store.load(key).moves) for key in ("slot:2", "game:gomoku")] == [STONES, STONES + 2]
