"""Puzzles, as a player meets them."""

import pytest

from dotcade.engines.gomoku_puzzles import SIZE, WANTED, length_of
from dotcade.files.stones import Stone, position_of
from firmware.games.gomoku import defender
from firmware.games.gomoku.defender import FULL, GomokuDefender, after
from firmware.games.gomoku.rules import Gomoku
from firmware.model.puzzle_session import REFUTED, UNSETTLED
from firmware.model.puzzles import Puzzles
from firmware.saves.store import CAPACITY, Store
from hal.buttons import EXTRA, LEFT, RIGHT, UP, A, B
from hal.virtual import MemoryStorage
from tests.commands import output_of, refusal
from tests.player import PANELS, Player

COUNT = sum(WANTED.values())
CORNER = 0, 0
FAST = 20_000_000


def begin(number, panel=PANELS[0], storage=None):
    player = Player(panel, storage=storage, speed=FAST)
    player.start("gomoku", "puzzle", options={"puzzle": str(number)})
    return player


def session_of(player):
    return player.shell.arcade.session


def solve(player):
    """By hints. Gives the moves that it took."""
    while not player["result"]:
        player.pause("hint")
        player.settle()
        player.press(A)
        player.settle()
    return (player["moves"] + 1) // 2


def setup_of(*rows):
    """The picture's corner is the cell 3, 3."""
    cells = [(mark, x + 3, y + 3) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    stones = ([Stone(x, y, "") for mark, x, y in cells if mark == side] for side in "XO")
    return bytes((SIZE, SIZE)) + position_of(0, *stones)


@pytest.fixture
def posed(monkeypatch):
    """Starts the first puzzle, a win in two, from a position of the test's own."""

    def pose(*rows):
        monkeypatch.setattr(Puzzles, "setup", lambda *_: setup_of(*rows))
        return begin(1)

    return pose


OPEN_THREE = ".XXX....", "", "", "", "", "OXXX...O"


@pytest.mark.parametrize("panel", PANELS)
def test_from_the_menu_through_a_mistake_to_the_next_puzzle(panel):
    player = Player(panel, speed=FAST)
    player.press(A)
    player.choose("gomoku", "puzzles")
    assert (player["screen"], player["selected"]) == ("puzzles", "1")
    player.tap(RIGHT, A)
    assert (player["mode"], player["notice"]) == ("puzzle", "11: WIN IN 3")
    board = player["board"]
    player.play(CORNER)
    assert (player["screen"], player["result"]) == ("game", "second")
    assert "CPU WINS. A: TRY AGAIN" in player.words(2000)
    player.press(A)
    assert (player["board"], player["result"]) == (board, None)
    assert solve(player) == 3
    assert (player["screen"], player["result"], player["selected"]) == ("over", "first", "next")
    assert f"1/{COUNT}" in " ".join(player.words(12_000))
    player.press(A)
    assert (player["notice"], player["error"]) == ("12: WIN IN 3", None)


def test_either_end_of_an_open_three_wins(posed):
    for end, other in ((3, 7), (7, 3)):
        player = posed(*OPEN_THREE)
        player.play((end, 3))
        (five,) = {(end + (end - other) // 4, 3), (other, 3)} - set(player.cells("O"))
        player.play(five)
        assert player["result"] == "first"


def test_a_slower_win_is_accepted_and_counted(posed):
    player = posed(*OPEN_THREE)
    player.play((7, 8))
    assert (player["moves"], player.shell.router.play.view.caption) == (2, "2 TO GO")
    assert solve(player) == 3


def test_a_quiet_move_that_still_wins_is_accepted(posed):
    player = posed(".XXX....", "", "", "", "", "..XXX")
    player.play(CORNER)
    assert session_of(player).needed() == 2
    assert solve(player) == 3


def test_a_move_that_lets_the_win_go_is_shown_the_defence_and_taken_back_alone(posed):
    player = posed(*OPEN_THREE)
    player.play((7, 8))
    board = player["board"]
    player.play(CORNER)
    assert {(3, 3), (7, 3)} & set(player.cells("O"))
    assert (player["result"], player["moves"]) == (None, 4) and "refuse" in player.heard()
    assert "THAT STOPS IT. A: TRY AGAIN" in player.words(2000)
    player.tap(RIGHT, A)
    assert player["board"] == board


def test_a_threat_that_there_is_no_time_to_judge_stands_until_it_is_refuted(posed, monkeypatch):
    player = posed(".XXX....", "", "", "", "", "OXXX...O")
    with monkeypatch.context() as patch:
        patch.setattr(defender, "FULL", 1)
        patch.setattr(defender, "BRIEF", 1)
        player.play((7, 8))
    assert (session_of(player).needed(), session_of(player).mistake) == (UNSETTLED, None)
    player.play(CORNER)
    assert session_of(player).needed() == REFUTED
    player.press(A)
    assert player["moves"] == 0


def test_no_defence_lasts_longer_than_the_consoles():
    choices = 0
    for number in range(29, 60, 2):
        session = session_of(begin(number))
        game, length, judge = session.match.rules, session.needed(), GomokuDefender()
        sum(judge.solve(game, length))
        game.play(judge.move)
        choices += not length_of(after(game, -1, 0), 0, 1)
        judge.needed = length
        sum(judge.think(game, "hard"))
        game.play(judge.move)
        assert length_of(game, FULL, length - 1) and not length_of(game, FULL, length - 2), number
    assert choices > 2


def test_the_cursor_stays_where_it_is_when_a_notice_goes(posed):
    player = posed(*OPEN_THREE)
    player.play((7, 8))
    player.goto(2, 2)
    player.tap(B, B)
    assert player["cursor"] == [2, 2]


def test_progress_is_a_bit_a_puzzle_and_the_list_opens_after_the_last_that_is_solved():
    storage = MemoryStorage()
    for number in (1, 10):
        player = begin(number, storage=storage)
        solve(player)
        player.shell.close()
    player = Player(storage=storage)
    assert {key: value.read() for key, value in player.shell.store.values.items()} == {
        "puzzles:gomoku": b"\1\2"
    }
    player.press(A)
    player.choose("gomoku", "puzzles")
    assert (player["selected"], player.shell.router.screen.heading) == ("11", f"DONE 2/{COUNT}")
    player.tap(LEFT, LEFT, UP)
    assert player["selected"] == str(COUNT)


def test_the_next_is_the_next_unsolved_and_two_windows_add_up():
    storage = MemoryStorage()
    game = session_of(begin(1)).match.game
    one, other = (Puzzles(game, "gomoku", Store(storage)) for _ in range(2))
    for number in range(1, COUNT + 1):
        if number != 7:
            (one, other)[number % 2].note_solved(number)
    assert one.due() == one.due(7) == one.due(100) == 7
    one.note_solved(7)
    assert (one.due(), one.due(7), len(one.solved())) == (1, 8, COUNT)


def test_an_unfinished_match_outlives_every_way_through_a_puzzle():
    player = Player(speed=FAST)
    player.start("gomoku", "friend")
    player.play((9, 9), (10, 10))
    board = player["board"]
    player.pause("new_game", "puzzles")
    player.press(A)
    solve(player)
    player.choose("replay")
    player.tap(LEFT, A)
    solve(player)
    player.choose("next")
    player.play(CORNER)
    player.press(EXTRA)
    player.pause("new_game", "new_game")
    assert player["screen"] == "confirm"
    player.press(B)
    player.choose("continue")
    assert (player["board"], player["mode"]) == (board, "friend")


def test_a_match_that_could_not_be_saved_is_asked_about():
    player = Player(speed=FAST)
    store = player.shell.store
    store.put("slot:1", bytes(CAPACITY - 30))
    player.start("gomoku", "friend")
    player.play((9, 9))
    player.pause("new_game", "puzzles")
    player.press(A)
    assert player["screen"] == "confirm"


def test_a_solution_that_finds_no_room_is_asked_about_and_kept_once_there_is_some():
    player = begin(1)
    store = player.shell.store
    store.put("slot:1", bytes(CAPACITY - store.size() - 20))
    solve(player)
    assert "puzzles:gomoku" not in store.values
    player.choose("next")
    assert player["screen"] == "confirm"
    player.press(B)
    player.pause("make_room", "slot:1", "yes")
    assert store.get("puzzles:gomoku") == b"\1"


def test_in_a_slot_a_puzzle_is_a_match_against_the_computer():
    player = begin(40)
    board = player["board"]
    player.pause("save", "slot:1")
    player.choose("open", "slot:1")
    assert (player["mode"], player["board"]) == ("computer", board)


def test_left_alone_it_dims_and_comes_back():
    player = begin(1)
    board = player["board"]
    player.shell.router.screen.patience_ms = 1000
    player.wait(2000)
    assert player["screen"] == "asleep"
    player.press(A)
    assert player["board"] == board and solve(player) == 2


def test_scripts(tmp_path):
    script = tmp_path / "script"
    game, solver = Gomoku(session_of(begin(1)).match.record.setup), GomokuDefender()
    sum(solver.solve(game, 2))
    move = f"goto {solver.move % SIZE} {solver.move // SIZE}\npress a\nsettle"
    script.write_text(f"start gomoku puzzle=1 mode=puzzle\n{move}\nexpect moves 2\nstate")
    assert '"mode": "puzzle"' in output_of("run", script)
    for words, cause in (
        (f"gomoku mode=puzzle puzzle={COUNT + 1}", f"from 1 to {COUNT}"),
        ("gomoku mode=puzzle puzzle=0", f"from 1 to {COUNT}"),
        ("gomoku puzzle=3", "needs mode=puzzle"),
        ("four mode=puzzle", "unknown mode 'puzzle'"),
    ):
        script.write_text(f"start {words}")
        assert cause in refusal("run", script)


def test_a_host_is_refused_what_a_script_is():
    with pytest.raises(ValueError, match=f"no puzzle 999; use 1 to {COUNT}"):
        begin(999)
    with pytest.raises(ValueError, match="four has no puzzles"):
        Player().start("four", "puzzle")
