from pathlib import Path

from benchmarks.evening import long_game
from firmware.saves.store import Store
from hal.buttons import A, B
from hal.virtual import MemoryStorage
from tests.player import Player

ORPHANS = (Path(__file__).parents[1] / "saves" / "samples" / "orphans.bin").read_bytes()


def stored(player):
    return set(Store(player.storage).values)


def test_it_lists_the_largest_first_with_how_full_the_saves_are():
    player = Player(storage=MemoryStorage(ORPHANS))
    player.press(A)
    player.choose("settings", "saves")
    store = player.shell.store
    assert store.size_of(player["selected"]) == max(map(store.size_of, store.values))
    assert f"SAVES {-(-100 * store.size() // 3968)}%" in player.words()


def test_it_asks_before_it_deletes_and_can_delete_everything():
    player = Player(storage=MemoryStorage(ORPHANS))
    player.press(A)
    player.choose("settings", "saves")
    before, key = stored(player), player["selected"]
    player.choose(key, "no")
    assert stored(player) == before
    player.choose(key, "yes")
    assert stored(player) == before - {key}
    while player["selected"] != "empty":
        player.choose(player["selected"], "yes")
    assert stored(player) <= {"settings"}
    player.press(A)
    assert (player["screen"], player["selected"]) == ("settings", "saves")


def test_a_match_that_does_not_fit_leads_there_and_is_saved_once_there_is_room():
    player = Player(storage=MemoryStorage(ORPHANS))
    player.open(long_game())
    assert player["notice"] == "saves_full"
    player.press(B)
    player.choose("quit")
    assert player["screen"] == "confirm"
    player.press(B)
    player.choose("make_room")
    player.choose(player["selected"], "yes")
    assert Store(player.storage).load("game:gomoku").moves == long_game().moves
    player.press(B)
    assert (player["screen"], player["selected"]) == ("pause", "resume")


def test_a_slot_that_does_not_fit_leads_there_and_back():
    player = Player(storage=MemoryStorage(ORPHANS))
    player.open(long_game())
    player.pause("save", "slot:2")
    assert (player["screen"], player["notice"]) == ("saves", "saves_full")
    player.choose(player["selected"], "yes")
    player.tap(B, A)
    assert (player["notice"], "slot:2" in stored(player)) == ("saved", True)
