"""The panel says what happened, and what to do next."""

from itertools import pairwise

import pytest

from benchmarks.added_games import PLAIN
from dotcade.kit.added import mount
from dotcade.kit.folder import EXAMPLES
from firmware.model.record import Record
from firmware.screens.result import Result
from firmware.ui import colours
from firmware.ui.label import Label
from firmware.ui.language import load_into
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from simulator.controls import KEY_NAMES
from tests.commands import output_of, refusal
from tests.player import PANELS, Player


def labels(player):
    return [part.text for part in player.shell.router.screen.parts if hasattr(part, "text")]


def test_the_title_names_the_key_and_a_script_can_do_the_same(tmp_path):
    player = Player()
    assert labels(player) == ["PRESS A"]
    player.name_buttons(*KEY_NAMES)
    player.wait(20)
    assert labels(player) == ["PRESS ENTER"]
    frames = set()
    for names in ("", "names A B EXTRA B", "names ENTER ESC F2 X"):
        (tmp_path / "script").write_text(f"seed 1\n{names}\nwait 20\nstate")
        frames.add(output_of("run", tmp_path / "script"))
    assert len(frames) == 2
    (tmp_path / "script").write_text("names ENTER {} F2 X")
    assert "letters and digits" in refusal("run", tmp_path / "script")


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("four", "ARROWS MOVE, ENTER PLAYS. F2 UNDOES. ESC PAUSES OR GOES BACK."),
        ("raider", "X drops a bomb. Every 25 raiders earn another. ESC PAUSES"),
        ("sticks", "A IS ENTER, AND B IS ESC. ESC PAUSES OR GOES BACK."),
    ],
)
def test_help_names_the_keys(game, said):
    player = Player(added=mount([*PLAIN, EXAMPLES["raider"]]))
    player.name_buttons(*KEY_NAMES)
    player.press(A)
    player.choose(game, "help")
    player.wait(400)
    assert " ".join(player.shell.router.screen.keys).endswith(said)


def rows(player):
    screen = player.shell.router.screen
    return [screen.text(key) for key in screen.keys]


def said(player):
    canvas, play = player.shell.stage.canvas, player.shell.router.play
    result = Result(canvas, play.view, play.session.scores())
    return [result.verdict] + [text for text, _ in result.details]


def at_the_menu(panel=PANELS[0], **parts):
    player = Player(panel, **parts)
    player.press(A)
    return player


@pytest.mark.parametrize("panel", [PANELS[0], (8, 8)])
def test_a_lone_visitor_who_only_presses_a_gets_an_opponent(panel):
    player = at_the_menu(panel)
    player.tap(RIGHT, A, A)
    assert rows(player) == ["VS CPU", "2 PLAYERS"]
    player.tap(B, A, A)
    assert (player["screen"], player["mode"]) == ("game", "computer")


def test_who_plays_is_asked_once_and_never_of_a_script():
    player = at_the_menu()
    player.choose("four", "new_game", "mode_friend")
    player.play(*[(x, y) for x in range(4) for y in range(2)][:7])
    later = at_the_menu(storage=player.storage)
    later.choose("four", "new_game")
    assert (later["screen"], later["mode"]) == ("game", "friend")
    script = Player()
    script.start("four")
    script.pause("new_game", "new_game")
    assert (script["screen"], script["mode"]) == ("game", "friend")


def finish(player, mode, moves, last):
    player.open(Record("four", mode, moves=moves))
    player.goto(*last)
    player.press(A)


def test_a_result_names_the_winner_and_labels_the_score():
    player = Player()
    finish(player, "friend", [0, 5, 1, 6, 2, 7, 24], (3, 1))
    player.settle()
    assert said(player) == ["P2 WINS!", "4 MOVES", "P1: 0  P2: 1"]
    finish(player, "computer", [0, 5, 1, 6, 12, 7], (4, 4))
    player.settle()
    assert said(player) == ["SORRY!", "CPU WINS", "4 MOVES", "YOU: 0  CPU: 1"]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("mode", ["friend", "computer"])
def test_every_line_of_a_result_stands_still_on_the_default_panel(language, mode):
    player = Player()
    load_into(player.shell.stage.canvas, language)
    finish(player, mode, [0, 5, 1, 6, 12, 7], (4, 4))
    if mode == "friend":
        player.play((3, 1))
    player.settle()
    words = player.words(8000)
    player.press(RIGHT)
    words += player.words(20)
    assert len(words) > 8
    assert [text for text in words if player.shell.stage.canvas.measure(text) > 32] == []


def test_one_of_anything_is_not_a_plural():
    say = Player().shell.stage.canvas.say
    assert [say("shots", 1), say("moves", 1), say("shots", 21)] == ["1 SHOT", "1 MOVE", "21 SHOTS"]


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize(
    ("arrows", "screen"), [((), "game"), ((RIGHT,), "replay"), ((LEFT,), "menu")]
)
def test_a_result_offers_again_replay_and_leaving_at_once(panel, arrows, screen):
    player = Player(panel)
    player.open(Record("four", moves=[0, 1, 6, 2, 12, 3, 18]))
    player.tap(*arrows, A)
    assert player["screen"] == screen


@pytest.mark.parametrize(
    ("panel", "clicks"), [((64, 32), [(57, 21)]), ((16, 16), [(8, 8), (0, 8), (8, 8)])]
)
def test_a_result_is_left_by_the_pointer_alone(panel, clicks):
    player = Player(panel)
    player.open(Record("four", moves=[0, 1, 6, 2, 12, 3, 18]))
    for click in clicks:
        assert player["screen"] == "over"
        player.click(*click)
        player.wait(100)
    assert player["screen"] == "menu"


@pytest.mark.parametrize("game", ["four", "blocks"])
def test_a_result_outlasts_a_button_that_is_being_hammered(game):
    player = Player(added=mount([EXAMPLES["blocks"]]))
    if game == "four":
        finish(player, "friend", [0, 5, 1, 6, 2, 7], (3, 0))
    else:
        player.start("blocks")
    while not player.match.rules.result:
        player.press(UP)
    for _ in range(12):
        player.press(A)
        player.wait(300)
    assert player["screen"] == "over"
    player.wait(600)
    player.press(A)
    assert (player["screen"], player["result"]) == ("game", None)


@pytest.mark.parametrize(
    ("game", "buttons", "notice"),
    [
        ("four", (A, A), "taken"),
        ("battleship", (A, A), "shot_there"),
        ("four", (EXTRA,), "no_undo"),
    ],
)
def test_a_refusal_has_words_until_the_next_press(game, buttons, notice):
    player = Player()
    player.start(game)
    for button in buttons:
        player.settle()
        player.press(button)
    assert (player.heard()[-1], player["notice"]) == ("refuse", notice)
    player.press(DOWN)
    assert player["notice"] is None


@pytest.mark.parametrize(
    ("row", "buttons", "notice"),
    [
        ("replay", (RIGHT,), "replay_end"),
        ("replay", (LEFT, LEFT), "replay_start"),
        ("open", (A,), "empty"),
    ],
)
def test_so_has_one_outside_the_game(row, buttons, notice):
    player = Player()
    player.start("four")
    player.press(A)
    player.pause(row)
    player.tap(*buttons)
    assert (player.heard()[-1], player["notice"]) == ("refuse", notice)


def test_a_ship_that_does_not_fit_is_refused_in_words():
    player = Player()
    player.start("battleship", "computer", options={"setup": "own"})
    player.tap(A, A, A, A)
    assert (player.heard()[-1], player["notice"]) == ("refuse", "no_fit")


def greens(player, ms=700):
    """The most green LEDs in any frame of the next while."""
    counts = []
    for _ in range(ms // 100):
        player.wait(100)
        counts.append(player.display.pixels.count(colours.GREEN))
    return max(counts)


@pytest.mark.parametrize("game", ["four", "gomoku", "battleship"])
def test_a_hint_thinks_aloud_and_its_cell_stays_marked_until_a_move(game):
    player = Player(speed=10_000 if game == "gomoku" else 200_000)
    player.start(game, "solo" if game == "battleship" else "friend")
    player.play((1, 1), (2, 1), (2, 2))
    player.pause("hint")
    while player.shell.thinking():
        assert player.shell.stage.notice == "thinking"
        player.wait(100)
    player.goto(0, 0)
    assert (player["notice"], greens(player) > 0) == (None, True)
    player.press(A)
    assert greens(player) == 0


def test_after_power_on_the_menu_opens_on_the_last_unfinished_game_and_marks_the_others():
    player = Player()
    for game in ("four", "gomoku", "four", "gomoku"):
        player.start(game, "friend")
        player.press(A)
        later = at_the_menu(storage=player.storage)
        assert later["selected"] == game
    marked = []
    for _ in range(4):
        later.press(RIGHT)
        if greens(later, 200) > 4:  # Those are the two games' dots.
            marked.append(later["selected"])
    assert marked == ["four", "gomoku"]


def test_the_options_under_continue_are_the_matchs_and_changed_ones_are_remembered():
    player = Player()
    player.start("gomoku", "computer", "hard", options={"size": "15"})
    player.press(A)
    player = at_the_menu(storage=player.storage)
    player.press(A)
    match = ["VS CPU", "HARD", "YOU FIRST", "15X15", "FREESTYLE"]
    assert rows(player)[2:-3] == match
    player.choose("mode", "rule")
    player = at_the_menu(storage=player.storage)
    player.press(A)
    assert rows(player)[2:-3] == match
    player.press(DOWN)
    assert rows(player)[2:-3] == ["2 PLAYERS", "20X20", "STANDARD"]


@pytest.mark.parametrize("panel", [PANELS[0], (16, 16)])
def test_a_games_menu_shows_the_record_for_the_options_chosen(panel):
    player = at_the_menu(panel)
    player.shell.store.put("score:gomoku:computer:normal", bytes((1, 0, 0, 0, 0, 0, 12, 0)))
    player.choose("gomoku")
    player.tap(UP, UP, DOWN)
    assert "BEST 12" in player.words()
    player.choose("level")
    player.wait(100)
    player.select("new_game")
    player.press(UP)
    assert "BEST 12" not in player.words()


def test_the_record_of_the_unfinished_match_is_not_shown_for_other_options():
    player = Player((16, 16))
    player.shell.store.put("score:gomoku:computer:easy", bytes((1, 0, 0, 0, 0, 0, 12, 0)))
    player.start("gomoku", "computer", "easy")
    player.press(A)
    player.pause("quit", "gomoku")
    player.wait(200)
    assert rows(player)[-1] == "BEST 12"
    player.press(UP)
    assert (rows(player)[-1], player["selected"]) == ("HELP", "help")


@pytest.mark.parametrize("panel", [PANELS[0], (8, 8)])
def test_the_demonstration_keeps_saying_that_it_is_one(panel, monkeypatch):
    player, times, draw = Player(panel), [], Label.draw

    def noting(label, ms):
        if label.text == "DEMO":
            times.append(player.clock.now())
        draw(label, ms)

    player.wait(31_000)
    monkeypatch.setattr(Label, "draw", noting)
    player.wait(20_000)
    times.append(player.clock.now())
    assert len(times) > 100
    assert max(b - a for a, b in pairwise(times)) < (8000 if panel == (8, 8) else 200)


@pytest.mark.parametrize("panel", [PANELS[0], (16, 16)])
def test_blocks_shows_its_score_in_play(panel):
    pictures = set()
    for score in (0, 10, 120):
        player = Player(panel, added=mount([EXAMPLES["blocks"]]))
        player.start("blocks")
        player.match.rules._world.score = score
        player.wait(700)
        pictures.add(player.picture())
    assert len(pictures) == 3


@pytest.mark.parametrize(
    ("first", "apart_ms", "second"), [(A, 0, B), (A, 500, B), (B, 0, A), (B, 40, A)]
)
def test_pausing_raider_spends_no_bomb_and_a_tap_while_firing_does(first, apart_ms, second):
    player = Player(added=mount([EXAMPLES["raider"]]))
    player.start("raider")
    player.press(UP)
    player.wait(800)
    world = player.match.rules._world
    player.push(A)
    player.press(B)
    player.release(A)
    player.wait(100)
    assert world.bombs == 1
    player.push(first)
    player.wait(apart_ms)
    player.push(second)
    player.wait(1200)
    assert (player["screen"], world.bombs) == ("pause", 1)
