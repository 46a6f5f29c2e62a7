"""Each kind of loss, by name. test_nothing_is_lost.py mixes them at random."""

from pathlib import Path

import pytest

from firmware.saves.store import CAPACITY, Store
from hal.buttons import DOWN, LEFT, A, B
from hal.virtual import MemoryStorage
from tests.player import Player

NEARLY_FULL = (Path(__file__).parents[1] / "saves" / "samples" / "nearly-full.bin").read_bytes()
X_WINS = [(0, 0), (2, 0), (0, 1), (2, 1), (0, 2), (2, 2), (0, 3)]
SCORE = "score:four:friend:"


def playing(*cells, storage=None):
    player = Player(storage=storage)
    player.start("four")
    player.play(*cells)
    return player


def question(player):
    return player["screen"] == "confirm" and player.shell.router.screen.heading


def stored_moves(player, key="game:four"):
    return list(Store(player.storage).load(key).moves)


def wins(player):
    return (Store(player.storage).get(SCORE) or b"\0")[0]


def test_opening_another_games_slot_asks_about_moves_that_did_not_fit():
    player = Player(storage=MemoryStorage(NEARLY_FULL))
    player.resume("battleship")
    player.play(*[(x, 0) for x in range(10)])
    player.pause("open", "slot:1")
    assert question(player) == "ask_quit"
    player.choose("no")
    assert (player["game"], player["moves"]) == ("battleship", 10)


def test_a_window_does_not_write_over_the_others_moves_until_it_is_told_to():
    one = playing((0, 0))
    two = Player(storage=one.storage)
    two.resume("four")
    one.play((1, 0), (2, 0))
    two.play((4, 4))
    assert (two["notice"], stored_moves(two)) == ("other_window", [0, 1, 2])
    two.pause("quit")
    assert question(two) == "ask_quit"
    two.choose("no", "keep_this")
    assert question(two) == "ask_discard"
    two.choose("yes")
    assert (two["screen"], stored_moves(two)) == ("game", [0, 24])


def test_two_windows_scores_add_up_and_finishing_spares_the_others_match():
    one = playing()
    two = playing(storage=one.storage)
    two.play(*X_WINS[:-1])
    one.play(*X_WINS)
    assert (wins(one), len(stored_moves(one))) == (1, 6)
    two.play(X_WINS[-1])
    one.tap(B, B)
    assert one.shell.router.screen._scores.tally == [2, 0, 0]
    assert wins(two) == 2 and "P1: 2" in two.words()


def test_a_slot_that_the_other_window_fills_is_asked_about_each_time():
    one = playing((0, 0))
    two = Player(storage=one.storage)
    two.start("gomoku", "friend")
    one.pause("save")
    two.pause("save", "slot:1")
    one.press(A)
    assert question(one) == "ask_replace"
    two.press(B)
    two.play((7, 7))
    two.pause("save", "slot:1", "yes")
    one.choose("yes")
    assert (question(one), len(stored_moves(one, "slot:1"))) == ("ask_replace", 1)
    one.choose("yes")
    assert stored_moves(one, "slot:1") == [0]


def test_what_a_window_failed_to_write_does_not_replace_the_others_match_later():
    class Disk(MemoryStorage):
        locked = False

        def replace(self, parts):
            if self.locked:
                raise OSError("locked")
            super().replace(parts)

    one = playing(storage=Disk())
    two = playing(storage=one.storage)
    one.storage.locked = True
    one.play((0, 0))
    one.storage.locked = False
    two.play((4, 4))
    one.shell.close()
    assert stored_moves(one) == [24]


@pytest.mark.parametrize("ships", [0, 1, 10])
def test_a_fleet_placed_by_hand_is_asked_about_even_after_a_restart(ships):
    player = Player()
    player.start("battleship", "computer", options={"setup": "own"})
    if ships:
        player.tap(A, A)
    if ships == 10:
        player.pause("random_fleet")
    later = Player(storage=player.storage)
    later.press(A)
    later.choose("battleship", "new_game")
    assert question(later) == (bool(ships) and "ask_discard")


@pytest.mark.parametrize("way", ["at once", "after a restart", "from a slot"])
def test_playing_a_last_move_again_counts_nothing(way):
    player = playing(*X_WINS)
    player.pause("replay")
    player.tap(LEFT, A)
    if way == "after a restart":
        player = Player(storage=player.storage)
        player.resume("four")
    elif way == "from a slot":
        player.pause("save", "slot:1", "open", "slot:1")
    player.play(X_WINS[-1])
    assert (player["screen"], wins(player)) == ("over", 1)
    player.press(A)
    player.play(*X_WINS)
    assert wins(player) == 2


def test_a_win_with_no_room_is_not_shown_as_counted_and_counts_once_there_is_room():
    store = Store(storage := MemoryStorage())
    store.put("game:gone", bytes(CAPACITY - 30))
    player = playing(*X_WINS, storage=storage)
    assert "P1: 1" not in player.words()
    player.press(A)
    assert question(player) == "ask_quit"
    player.press(B)
    player.pause("make_room", "game:gone", "yes")
    player.tap(B, B)
    assert wins(player) == 1 and "P1: 1" in player.words()


def test_a_console_that_restarts_for_the_menu_asks_first_if_it_cannot_write():
    class Failing(MemoryStorage):
        def replace(self, parts):
            raise OSError("worn out")

    player = playing((0, 0), storage=Failing())
    player.shell.memory.worn = True
    player.pause("quit")
    assert question(player) == "ask_quit"
    player.tap(DOWN, A)
    assert player["screen"] == "menu"
