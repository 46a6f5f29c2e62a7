"""Each kind of loss, by name. test_nothing_is_lost.py mixes them at random."""

from pathlib import Path

import pytest

from benchmarks.chips import CHIPS
from firmware.saves.store import CAPACITY, Store
from hal.buttons import DOWN, LEFT, A, B
from hal.virtual import MemoryStorage
from tests.player import Player

NEARLY_FULL = (Path(__file__).parents[1] / "saves" / "samples" / "nearly-full.bin").read_bytes()
X_WINS = [(0, 0), (2, 0), (0, 1), (2, 1), (0, 2), (2, 2), (0, 3)]
# A fleet with no shots, and the options that it was begun with, as each release stored them.
_FLEETS = "0f2200000067616d653a626174746c6573686970050a1400626174746c65736869702a66894d6e482728085b"
_OWN, _RANDOM = _FLEETS + "007dafa7b5837b6b3d31f72467", _FLEETS + "18503d429f1f07626002c63061"
_OPTIONS = "0000006f7074696f6e733a626174746c6573686970"
OLD_FLEETS = {
    "1.0 by hand": f"444f54015e00fe{_OWN}1204{_OPTIONS}01010001efc14f",
    "1.0": f"444f54015e00fe{_RANDOM}1204{_OPTIONS}0101000079f148",
    "1.1 by hand": f"444f54027100fd{_OWN}1217{_OPTIONS}{b'mode=computer setup=own'.hex()}c82a63",
    "1.1": f"444f54026700fd{_RANDOM}120d{_OPTIONS}{b'mode=computer'.hex()}5c375b",
}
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


@pytest.mark.parametrize("since", ["nothing", "a look", "a move", "a new game"])
@pytest.mark.parametrize("late", [0, 1])
def test_a_match_that_two_windows_finish_is_counted_once(since, late):
    windows = [playing(*X_WINS[:2])]
    windows.append(Player(storage=windows[0].storage))
    windows[1].resume("four")
    first, second, rest = windows[late ^ 1], windows[late], X_WINS[2:]
    first.play(X_WINS[2])
    if since == "a look":
        second.tap(B, B)
    elif since == "a move":
        second.play(rest.pop(0))
    first.play(*X_WINS[3:])
    if since == "a new game":
        first.press(A)
    second.play(*rest)
    assert (second["screen"], wins(second)) == ("over", 1)
    second.press(A)
    second.play(*X_WINS)
    assert wins(second) == 2


def test_a_match_that_another_window_replaced_with_its_own_still_counts():
    one = playing(*X_WINS[:2])
    playing(*[(x + 1, y) for x, y in X_WINS], storage=one.storage)
    one.play(*X_WINS[2:])
    assert wins(one) == 2


@pytest.mark.parametrize("model", [*CHIPS.values(), None], ids=[*CHIPS, "file"])
def test_a_win_is_counted_once_wherever_the_power_is_cut(model):
    if model:
        chip = model()
        player = playing(*X_WINS[:-1], storage=chip.storage())
        player.tap(B, B)
        before = len(chip.writes)
        player.play(X_WINS[-1])
        left = [cut.storage() for write in chip.writes[before:] for cut in chip.cuts(write, 60)]
    else:
        player, left = playing(*X_WINS[:-1]), []
        player.storage.replace = lambda parts: left.append(MemoryStorage(b"".join(parts)))
        player.storage.read = lambda: left[-1].read()
        left.append(MemoryStorage(MemoryStorage.read(player.storage)))
        player.play(X_WINS[-1])
    readings = {repr(Store(storage).values): storage for storage in left}
    assert len(readings) > 1
    for storage in readings.values():
        later = Player(storage=storage)
        if "game:four" in later.shell.store.values:
            later.resume("four")
            later.play(X_WINS[-1])
        assert wins(later) == 1
        assert wins(playing(*X_WINS, storage=storage)) == 2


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


@pytest.mark.parametrize("release", OLD_FLEETS)
def test_so_is_one_that_an_earlier_release_stored(release):
    storage = MemoryStorage(bytes.fromhex(OLD_FLEETS[release]))
    Store(storage).put("options:battleship", b"mode=computer")
    player = Player(storage=storage)
    player.press(A)
    player.choose("battleship", "new_game")
    assert question(player) == ("by hand" in release and "ask_discard")
    assert Store(storage).notice is None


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


def test_each_match_that_finds_no_room_says_so():
    Store(storage := MemoryStorage()).put("game:gone", bytes(CAPACITY - 30))
    player = playing((0, 0), storage=storage)
    player.wait(20_000)
    player.pause("new_game", "new_game", "yes")
    assert (player["screen"], player["notice"]) == ("game", "saves_full")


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
