"""Undo, hints, saves, scores and stepping through a game: what the shell gives every game."""

import pytest

from firmware.model.record import Record
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from hal.virtual import MemoryStorage
from tests.player import Player

X_WINS = [0, 1, 6, 2, 12, 3, 18]


def playing(*cells, game="four", mode="friend", **options):
    player = Player(**options)
    player.start(game, mode)
    player.play(*cells)
    return player


def test_undo_takes_back_one_move_between_friends():
    player = playing((0, 0), (1, 1))
    player.press(EXTRA)
    assert (player.cells("X"), player.cells("O"), player["turn"]) == ([(0, 0)], [], "second")
    player.pause("undo")
    player.heard()
    player.press(EXTRA)
    assert (player["moves"], player.heard()) == (0, ["refuse"])


@pytest.mark.parametrize("wait_ms", [0, 100, 300, 60_000])
def test_undo_returns_the_turn_to_the_person_whatever_the_computer_is_doing(wait_ms):
    player = playing((3, 3), game="gomoku", mode="computer")
    board = player["board"]
    player.goto(15, 15)
    player.press(A)
    player.wait(wait_ms)
    player.press(EXTRA)
    player.settle()
    assert player["board"] == board


def test_the_computers_opening_move_cannot_be_undone():
    player = Player()
    player.start("four", "computer", side=1)
    player.settle()
    player.press(EXTRA)
    assert (player["moves"], player.heard()[-1]) == (1, "refuse")


def test_a_hint_points_at_the_winning_move_and_does_not_make_it():
    player = Player()
    player.open(Record("four", moves=X_WINS[:-1]))
    player.pause("hint")
    player.settle()
    assert (player["cursor"], player["moves"]) == ([3, 3], 6)
    assert player.match.record.assisted


def test_an_unfinished_game_is_offered_after_a_power_cut_with_its_undo_history():
    player = playing((0, 0), (1, 1), (4, 4))
    later = Player(storage=player.storage)
    later.press(A)
    later.choose("four")
    assert later["selected"] == "continue"
    later.press(A)
    assert later["board"] == player["board"]
    later.tap(EXTRA, EXTRA, EXTRA)
    assert later["moves"] == 0


def test_a_finished_game_is_not_offered():
    player = playing(*[(move % 5, move // 5) for move in X_WINS])
    with pytest.raises(ValueError, match="no game of four was left unfinished"):
        Player(storage=player.storage).resume("four")


def test_each_game_keeps_its_own_unfinished_match():
    player = playing((0, 0))
    player.start("gomoku", "friend")
    player.play((7, 7))
    player.resume("four")
    assert player.cells("X") == [(0, 0)]
    player.resume("gomoku")
    assert player.cells("X") == [(7, 7)]


def test_a_new_game_over_unsaved_moves_asks_first():
    player = playing((0, 0))
    player.pause("new_game", "new_game")
    assert (player["screen"], player["selected"]) == ("confirm", "no")
    player.press(A)
    assert player["moves"] == 1
    player.choose("new_game", "yes")
    assert (player["screen"], player["moves"]) == ("game", 0)


def test_slots_keep_a_game_and_ask_before_anything_is_lost():
    player = playing((0, 0))
    player.pause("save", "slot:2")
    assert player["notice"] == "saved"
    player.choose("new_game", "new_game")
    assert (player["screen"], player["moves"]) == ("game", 0)
    player.play((4, 4))
    player.pause("save", "slot:2")
    assert player["screen"] == "confirm"
    player.tap(B, B)
    player.choose("open", "slot:2", "yes")
    assert (player["screen"], player.cells("X")) == ("game", [(0, 0)])


def test_a_slot_opens_from_another_game():
    player = playing((0, 0))
    player.pause("save", "slot:1")
    player.start("gomoku")
    player.pause("open", "slot:3")
    assert player.heard()[-1] == "refuse"
    player.choose("slot:1")
    assert (player["game"], player.cells("X")) == ("four", [(0, 0)])


def test_the_running_score_adds_up_across_restarts():
    cells = [(move % 5, move // 5) for move in X_WINS]
    player = playing(*cells)
    player.press(A)
    player.play((4, 4), *cells)
    later = playing(*cells, storage=player.storage)
    assert "P1: 2 P2: 1" in " ".join(later.words())


def test_opening_a_finished_game_counts_nothing_and_spares_the_unfinished_one():
    player = playing((4, 4))
    player.open(Record("four", moves=X_WINS))
    assert (player["screen"], player["result"]) == ("over", "first")
    assert player.shell.arcade.session.scores().tally == [0, 0, 0]
    player.resume("four")
    assert player.cells("X") == [(4, 4)]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (Record("four", moves=[1, 1]), "move 2 is illegal"),
        (Record("four", moves=[*X_WINS, 24]), "move 8 is illegal"),
        (Record("four", "solo"), "no solo mode"),
        (Record("four", setup=b"x"), "not a position"),
        (Record("chess"), "no game is named chess"),
    ],
)
def test_a_bad_record_is_refused_and_the_game_in_progress_is_unharmed(record, cause):
    player = playing((4, 4))
    with pytest.raises(ValueError, match=cause):
        player.open(record)
    player.press(A)
    assert (player["screen"], player.cells("X"), player.serial.text) == ("game", [(4, 4)], "")


def test_stepping_through_a_game_changes_nothing():
    player = Player()
    player.open(Record("four", moves=X_WINS))
    player.pause("replay")
    for button, moves in ((LEFT, 6), (UP, 0), (LEFT, 0), (RIGHT, 1), (DOWN, 7), (UP, 0)):
        player.press(button)
        assert (player["screen"], player["moves"]) == ("replay", moves)
        assert len(player.cells(".")) == 25 - moves
    assert player.record().moves == X_WINS
    player.press(B)
    assert (player["screen"], player["moves"]) == ("over", 7)


def test_playing_on_from_an_earlier_move():
    player = Player()
    player.open(Record("four", moves=X_WINS))
    player.pause("replay")
    player.tap(LEFT, LEFT, A)
    player.play((3, 3))
    assert (player.record().moves, player["result"]) == ([*X_WINS[:5], 18], None)


def test_stepping_through_battleship_keeps_the_hidden_fleet_hidden():
    player = playing((0, 0), (5, 5), game="battleship", mode="solo", panel=(16, 16))
    player.pause("replay")
    player.press(LEFT)
    assert "+" not in player.picture()
    assert len(player.cells(".")) == 99


def test_a_failing_disk_gives_a_message_and_play_goes_on():
    class Full(MemoryStorage):
        def replace(self, data):
            raise OSError(28, "No space left on device")

    player = Player(storage=Full())
    player.start("four")
    assert player["notice"] == "saves_failed"
    player.play((0, 0), (1, 1))
    player.wait(5000)
    assert (player["moves"], player["notice"]) == (2, None)
