import pytest

from firmware.model.record import Record
from firmware.ui.colours import GREY, ORANGE
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from tests.firmware.test_panels import inks_of
from tests.player import IN_COLOUR, PANELS, Player


def fleet(player):
    player.press(EXTRA)
    ships = player.cells("#")
    player.wait(5000)
    return ships


def ships_in(sea):
    return [[(cell % 10, cell // 10) for cell in ship] for ship in sea.fleet.ships]


def water_in(sea):
    return next((c % 10, c // 10) for c in range(100) if not sea.ship_at(c) and not sea.marks[c])


def begin(mode, setup="random_setup", panel=PANELS[0]):
    player = Player(panel)
    player.tap(A)
    player.choose("battleship")
    player.select("mode")
    player.tap(*[RIGHT] * ("solo", "computer", "friend").index(mode))
    if setup == "own_setup":
        player.choose("setup")
    player.choose("new_game")
    return player


@pytest.mark.parametrize("panel", PANELS)
def test_a_solo_game_to_the_end(panel):
    player = begin("solo", panel=panel)
    ships = fleet(player)
    assert len(ships) == 20
    player.heard()
    player.play(water_in(player.match.rules.seas[0]), *ships)
    assert (player["screen"], player["result"]) == ("over", "first")
    assert sorted(player.heard()) == ["hit"] * 10 + ["miss"] + ["sunk"] * 10 + ["win"]
    assert "21 SHOTS" in " ".join(player.words())


def test_the_cursor_starts_at_the_top_left_and_stops_at_the_edges():
    player = begin("solo")
    player.tap(UP, LEFT)
    assert player["cursor"] == [0, 0]
    player.press(RIGHT, 2000)
    player.press(DOWN, 2000)
    assert player["cursor"] == [9, 9]
    assert "J10" in player.words()


def test_a_second_shot_at_a_cell_changes_nothing():
    player = begin("solo")
    player.play((3, 3))
    board = player["board"]
    player.heard()
    player.press(A)
    assert (player.heard(), player["board"], player["moves"]) == (["refuse"], board, 1)


def test_shots_are_not_lost_during_an_animation():
    player = begin("solo")
    player.tap(*[A, RIGHT] * 10)
    player.settle()
    assert "." not in player["board"][0]


def test_a_reveal_lasts_five_seconds_and_leaves_no_trace():
    player = begin("solo")
    player.play(ships_in(player.match.rules.seas[0])[0][0])
    before = player["board"], player["cursor"]
    player.pause("reveal")
    player.tap(DOWN, LEFT, A)
    player.wait(4600)
    assert (len(player.cells("#")), len(player.cells("x"))) == (19, 1)
    player.wait(200)
    assert (player["board"], player["cursor"]) == before


@pytest.mark.parametrize(("revealed", "record"), [(False, True), (True, False)])
def test_a_revealed_game_sets_no_record(revealed, record):
    player = begin("solo")
    if revealed:
        fleet(player)
    player.play(*[deck for ship in ships_in(player.match.rules.seas[0]) for deck in ship])
    assert ("RECORD!" in player.words()) == record


def test_there_is_no_undo():
    player = begin("solo")
    player.press(B)
    with pytest.raises(AssertionError, match="no undo"):
        player.select("undo")


@pytest.mark.parametrize("panel", PANELS)
def test_the_computer_shoots_back_and_can_win(panel):
    player = begin("computer", panel=panel)
    enemy, own = player.match.rules.seas
    player.play(ships_in(enemy)[0][0])
    assert own.shots == 0
    while not player["result"]:
        player.play(water_in(enemy))
    assert (player["screen"], player["result"], own.afloat) == ("over", "second", 0)
    assert "lose" in player.heard()


def test_the_player_cannot_shoot_in_the_computers_turn():
    player = begin("computer")
    enemy = player.match.rules.seas[0]
    player.goto(*water_in(enemy))
    player.tap(A, DOWN, A, DOWN, A)
    player.settle()
    assert enemy.shots == 1


def test_placing_a_fleet_by_hand():
    player = begin("computer", "own_setup")
    player.tap(A, DOWN, A)
    player.goto(1, 0)
    player.heard()
    player.tap(A, A)
    assert player.heard()[-1] == "refuse"
    player.goto(2, 0)
    player.tap(A, RIGHT, A)
    player.goto(7, 7)
    player.tap(A, A)
    player.pause("remove_ship")
    player.pause("random_fleet")
    own = ships_in(player.match.rules.seas[1])
    assert own[:2] == [[(0, 0), (0, 1), (0, 2), (0, 3)], [(2, 0), (3, 0), (4, 0)]]
    assert (len(own), player["screen"], player["cursor"]) == (10, "game", [0, 0])
    player.play((5, 5))
    assert player.match.rules.seas[0].shots == 1


def test_a_half_placed_fleet_is_continued():
    player = begin("computer", "own_setup")
    player.tap(A, DOWN, A)
    later = Player(storage=player.storage)
    later.resume("battleship")
    assert ships_in(later.match.rules.seas[1]) == [[(0, 0), (0, 1), (0, 2), (0, 3)]]


def test_an_opened_game_with_no_hidden_fleet_gets_one():
    player = Player()
    player.open(Record("battleship", "solo", setup=b"\xff" * 10))
    assert len(fleet(player)) == 20


def shows_ships(player):
    return GREY in player.display.pixels


@pytest.mark.parametrize("panel", PANELS)
def test_friends_hand_the_console_over_with_the_fleets_hidden(panel):
    player = begin("friend", "own_setup", panel)
    for number in (1, 2):
        assert (player["screen"], shows_ships(player)) == ("handover", False)
        assert f"PLAYER {number}" in player.words()[0]
        player.press(A)
        player.pause("random_fleet")
    assert (player["screen"], shows_ships(player)) == ("handover", False)
    player.press(A)
    first, second = player.match.rules.seas
    player.play(water_in(first))
    player.tap(EXTRA, B, B)
    assert (player["screen"], shows_ships(player)) == ("handover", False)
    player.press(A)
    assert player.cells("o") == []
    player.play(*[deck for ship in ships_in(second) for deck in ship])
    assert player["result"] == "second"
    assert any("P2 WINS!" in text for text in player.words())


def test_a_new_game_between_friends_begins_with_the_hand_over_unless_a_script_starts_it():
    player = begin("friend")
    assert (player["screen"], shows_ships(player)) == ("handover", False)
    player.start("battleship", "friend")
    assert (player["screen"], player["moves"], shows_ships(player)) == ("game", 0, True)


def test_a_continued_game_between_friends_begins_with_the_hand_over():
    player = begin("friend")
    later = Player(storage=player.storage)
    later.resume("battleship")
    assert (later["screen"], shows_ships(later)) == ("handover", False)


def test_b_gives_up_turning_a_ship_and_then_pauses():
    player = Player()
    player.start("battleship", "computer", options={"setup": "own"})
    before = bytes(player.shell.router.play.view.cells)
    player.tap(A, DOWN, B)
    assert (player["screen"], player.shell.router.play.view.cells) == ("game", before)
    player.tap(DOWN, B)
    assert (player["screen"], player.shell.router.play.view.cursor) == ("pause", (0, 1))


@pytest.mark.parametrize("panel", IN_COLOUR)
def test_the_cursor_never_hides_a_ship_that_does_not_fit(panel):
    player = Player(panel)
    player.start("battleship", "computer", options={"setup": "own"})
    player.goto(9, 9)
    for _ in ("moving", "turning"):
        for _ in range(4):
            player.wait(160)
            assert inks_of(player, 9, 9) == {ORANGE}
        player.press(A)
