"""Two players at two consoles, on a sound line."""

import sys

import pytest

from dotcade.files import native
from firmware.games.battleship.fleet import CELLS, Harbour
from firmware.model.record import FRIEND, LINK
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, A, B
from tests.pair import Pair, screen_of, session_of
from tests.player import Player

FIRST_WINS = (0, 5, 1, 6, 2, 7, 3)


def modes_in_menu(console):
    console.tap(A)
    console.choose("four")
    console.select("mode")
    shown = set()
    for _ in range(4):
        console.press(RIGHT)
        shown.add(console.shell.router.screen.text("mode").strip("<>"))
    return shown


def decks_of(console):
    record = console.match.record
    fleet = record.setup[:10] if record.side else record.setup[10:]
    return [deck for ship in Harbour(fleet).ships for deck in ship]


def test_only_a_console_with_a_line_offers_it():
    assert modes_in_menu(Player()) == {"2 PLAYERS", "VS CPU"}
    assert modes_in_menu(Pair().consoles[0]) == {"2 PLAYERS", "VS CPU", "LINK"}
    with pytest.raises(ValueError, match="has no line"):
        Player().start("four", LINK)


def test_an_invitation_from_the_menu_names_the_game_its_options_and_who_is_first():
    pair = one, two = Pair()
    one.tap(A)
    one.choose("gomoku")
    for key, arrow in (("mode", LEFT), ("side", RIGHT), ("rule", LEFT)):
        one.select(key)
        one.press(arrow)
    assert "level" not in one.shell.router.screen.keys
    one.choose("new_game")
    pair.until_screens("calling", "invited")
    assert two.shell.router.screen.heading == "GOMOKU, RENJU, YOU FIRST?"
    two.choose("accept")
    pair.until_screens("game", "game")
    assert [console.match.record.side for console in pair] == [1, 0]
    assert one.match.record.options == two.match.record.options == {"rule": "renju"}


def test_declining_or_cancelling_leaves_both_where_they_were():
    pair = one, two = Pair()
    one.start("four", FRIEND)
    one.play((0, 0))
    one.pause("quit")
    saved = one.shell.store.get("game:four")
    two.tap(A, RIGHT)
    one.start("four", LINK)
    pair.until_screens("calling", "invited")
    two.choose("decline")
    pair.until_screens("menu", "menu")
    assert (one["notice"], two["selected"]) == ("link_declined", "four")
    one.start("four", LINK)
    pair.until_screens("calling", "invited")
    one.press(B)
    pair.until_screens("menu", "menu")
    assert one.shell.store.get("game:four") == saved


def test_accepting_asks_before_it_replaces_an_unfinished_match_and_waits_for_a_pause_in_play():
    pair = one, two = Pair()
    two.start("four", FRIEND)
    two.play((0, 0))
    one.start("four", LINK)
    pair.wait(3000)
    assert (screen_of(two), one["notice"], two.shell.router.line_watcher.link) == (
        "game",
        "waiting",
        None,
    )
    two.pause("quit")
    pair.until_screens("calling", "invited")
    two.choose("accept", "no")
    assert list(two.shell.store.load("game:four").moves) == [0]
    two.choose("accept", "yes")
    pair.until_screens("game", "game")


def test_the_protocol_is_in_memory_only_while_it_is_used():
    def loaded():
        return [name for name in sys.modules if name.startswith("firmware.peer")]

    pair = Pair().begin("four")
    assert loaded()
    for console in pair:
        console.pause("quit")
    pair.wait(5000)
    written = [len(end.written) for end in pair.ends]
    pair.wait(3000)
    assert loaded() == []
    assert [len(end.written) for end in pair.ends] == written


@pytest.mark.parametrize("askers", [(0,), (1,), (0, 1)])
def test_the_first_move_alternates_on_a_rematch(askers):
    pair = Pair().begin("four")
    for first in (1, 0):
        pair.moves(*FIRST_WINS)
        pair.until_screens("over", "over")
        for index in askers:
            pair.consoles[index].push(A)
        if len(askers) == 1:
            other = pair.consoles[1 - askers[0]]
            pair.until(lambda other=other: screen_of(other) == "invited")
            other.choose("accept")
        pair.until_screens("game", "game")
        assert pair.consoles[first].match.record.side == 0
        assert pair.consoles[1 - first].match.record.side == 1
    assert [console.shell.store.get("score:four:link:")[:4:2] for console in pair] == [b"\1\1"] * 2


def test_each_panel_says_whose_turn_it_is_in_its_own_size_and_language():
    pair = wide, small = Pair(panels=((64, 32), (16, 16)))
    wide.tap(A)
    wide.choose("settings", "language")
    wide.tap(B)
    pair.begin("gomoku")
    pair.until(lambda: small["notice"] == "their_turn")
    assert (wide.shell.router.play.view.label.text, wide["notice"]) == ("ВАШ ХОД", None)
    small.press(A)
    assert (small["moves"], small.heard()[-1]) == (0, "refuse")
    wide.press(A)
    pair.until(lambda: small["notice"] == "your_turn")
    assert wide.shell.router.play.view.label.text == "ИХ ХОД"


@pytest.mark.parametrize(("answer", "left"), [("yes", 2), ("no", 4)])
def test_undo_asks_the_other_player(answer, left):
    pair = one, two = Pair().begin("four")
    pair.moves(0, 5, 1, 6)
    one.press(EXTRA)
    pair.until_screens("game", "confirm")
    one.tap(RIGHT, A)
    assert (one["notice"], one["moves"]) == ("link_asking", 4)
    two.choose(answer)
    pair.wait(300)
    assert one["notice"] == (None if answer == "yes" else "link_declined")
    pair.moves(20)
    assert one["moves"] == two["moves"] == left + 1
    assert one["board"] == two["board"]


def test_when_both_ask_for_an_undo_one_is_asked():
    pair = one, two = Pair().begin("four")
    pair.moves(0, 5, 1)
    pair.plug(False)
    one.press(EXTRA)
    two.press(EXTRA)
    pair.plug(True)
    pair.until_screens("game", "confirm")
    two.choose("yes")
    pair.until(lambda: one["moves"] == two["moves"] == 2)


@pytest.mark.parametrize(("game", "offered"), [("four", {"undo", "save"}), ("battleship", set())])
def test_the_pause_menu_has_no_hint_reveal_or_replay(game, offered):
    pair = one, _ = Pair().begin(game)
    pair.move(0, 0)
    one.press(B)
    keys = set(one.shell.router.screen.keys)
    assert keys & {"hint", "reveal", "replay", "undo", "save"} == offered


def test_a_move_arrives_under_the_pause_menu():
    pair = one, two = Pair().begin("four")
    two.press(B)
    pair.move(0, 3)
    two.press(B)
    assert two["board"] == one["board"] != ["....."] * 5


@pytest.mark.parametrize("wires", [(0,), (0, 1)])
def test_a_pulled_cable_shows_within_three_seconds_and_play_goes_on(wires):
    pair = one, two = Pair().begin("four")
    for index in wires:
        pair.ends[index].plugged = False
    assert pair.until(lambda: one["notice"] == two["notice"] == "waiting", 6000) < 3000 * (
        3 - len(wires)
    )
    pair.move(0, 12)
    for _ in range(250):
        pair.wait(20)
        assert (one["notice"], two["moves"]) == ("waiting", 0)
    pair.plug(True)
    assert pair.until(lambda: two["moves"] == 1 and not one["notice"] and not two["notice"]) < 500


def test_a_player_who_quits_is_left_in_peace_and_can_continue():
    pair = one, two = Pair().begin("four")
    pair.moves(0, 5)
    two.pause("quit")
    pair.wait(5000)
    assert (one["notice"], screen_of(two)) == ("link_away", "menu")
    pair.move(0, 1)
    two.choose("four", "continue")
    pair.until(lambda: two["moves"] == 3 and not one["notice"])


def test_a_console_that_has_lost_an_open_match_gets_it_back():
    pair = Pair().begin("gomoku", size="15")
    pair.moves(*range(0, 60, 2))
    pair.storages[1].replace([b""])
    two = pair.power_on(1)
    pair.until_screens("game", "invited")
    two.choose("continue")
    pair.until(lambda: session_of(two) and session_of(two).in_step)
    assert two["board"] == pair.consoles[0]["board"]


def test_a_console_that_has_lost_its_fleet_says_so():
    pair = one, _ = Pair().begin("battleship")
    pair.move(0, 0)
    pair.storages[1].replace([b""])
    pair.power_on(1)
    pair.until(lambda: one["notice"] == "link_unknown")
    pair.until_screens("game", "title")


def test_battleship_ends_with_both_fleets_shown_and_files_as_any_other_game():
    pair = one, two = Pair().begin("battleship", setup="own")
    one.pause("random_fleet")
    pair.until(lambda: one["notice"] == "link_preparing")
    two.pause("random_fleet")
    pair.move(0, next(cell for cell in range(CELLS) if cell not in decks_of(two)))
    with pytest.raises(ValueError, match="secret until the game is over"):
        one.record()
    for cell in decks_of(one):
        pair.move(1, cell)
    pair.until_screens("over", "over")
    hidden = one.match.rules.seas[0].fleet.ships
    assert [deck for ship in hidden for deck in ship] == decks_of(two)
    assert one.record() == two.record() == native.parse(native.dump(one.record()))
    one.pause("replay")
    one.tap(LEFT, 0, DOWN, LEFT, A)
    pair.until_screens("over", "over")
    one.pause("save", "slot:1")
    one.choose("open", "slot:1")
    assert (one["mode"], one["result"], one["moves"]) == (FRIEND, "second", 21)
