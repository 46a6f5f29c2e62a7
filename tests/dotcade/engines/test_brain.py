import random
import re
import subprocess
import sys
import time

import pytest

from dotcade.engines.battleship_brain import BattleshipBrain
from dotcade.engines.brain import Inbox
from dotcade.engines.clock import MatchClock
from dotcade.engines.rows_brain import RowsBrain
from firmware.games.battleship.fleet import random_fleet
from firmware.games.battleship.opponent import BattleshipOpponent
from firmware.games.battleship.rules import Battleship
from firmware.games.four.opponent import FourOpponent
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.model.rng import Rng
from firmware.model.rules import Opponent

BRAIN = [sys.executable, "-m", "dotcade", "brain"]
MOVE = r"\d+,\d+"


class FirstFreeCell(Opponent):
    """Shows which position the brain passed on. At max, it thinks until it is stopped."""

    def think(self, position, level):
        self.position = position
        self.move = position.cells.index(0)
        while level == "max":
            yield 1


def talk(script, opponent=None, game="gomoku", level="easy"):
    inbox = Inbox(script.split(";"))
    if game == "battleship":
        return list(BattleshipBrain(BattleshipOpponent(Rng(0)), level, inbox).replies())
    return list(RowsBrain(game, opponent or FirstFreeCell(), level, inbox).replies())


def test_a_game_with_a_take_back_and_a_restart():
    script = "START 20;BEGIN;TURN 1,0;TAKEBACK 2,0;TAKEBACK 1,0;turn 5 , 5;RESTART;BEGIN;END;BEGIN"
    assert talk(script) == ["OK", "0,0", "2,0", "OK", "OK", "1,0", "OK", "0,0"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("START 4", "5 to 20"),
        ("START 21", "5 to 20"),
        ("START 276", "5 to 20"),
        ("START -1", "5 to 20"),
        ("START", "expected size"),
        ("RECTSTART 20,21", "5 to 20"),
        ("BEGIN", "START first"),
        ("RESTART", "START first"),
        ("BOARD;DONE", "START first"),
        ("START 5;TURN 5,0", "off the board"),
        ("START 5;TURN -1,1", "off the board"),
        ("START 5;TURN 1", "expected x,y"),
        ("START 5;TURN 1," + "9" * 5000, "expected x,y"),
        ("START 5;BEGIN;TURN 0,0", "taken"),
        ("START 5;BEGIN;BEGIN", "has begun"),
        ("START 5;TAKEBACK 1,1", "empty"),
        ("START 5;BOARD;1,1,1;1,1,2;DONE", "taken"),
        ("START 5;BOARD;1,1,3;DONE", "continuous"),
        ("START 5;BOARD;0,1,2;1,1,2;2,1,2;3,1,2;4,1,2;DONE", "over"),
        ("INFO rule 8;START 15;BEGIN", "4 (renju)"),
        ("START 15;INFO rule 2;TURN 1,1", "not played"),
        ("START 15 x", "expected width,height"),
        ("START 15;SWAP2BOARD;1,1;DONE", "0, 3 or 5"),
        ("START 15;SWAP2BOARD;1,1;2,2;1,1;DONE", "taken"),
        ("START 15;yxboard;1,1;2,2;done", "expected x,y,owner"),
    ],
)
def test_an_unusable_command_gets_one_error_with_its_cause(script, cause):
    *before, last = talk(script)
    assert last.startswith("ERROR ")
    assert cause in last
    assert not any(reply.startswith("ERROR") for reply in before)


def test_a_refused_command_leaves_the_game_as_it_was():
    refused = "BOARD;3,3,1;x;DONE;START 99;INFO rule 8;TURN 1,0;INFO rule 0"
    assert talk(f"START 5;BEGIN;{refused};TURN 1,0")[-1] == "2,0"


def test_info_is_silent_and_the_rest_is_unknown():
    replies = talk("INFO folder C:\\a b;INFO;;PONDER;ABOUT;INFO time_left x;START 5;BEGIN")
    assert replies[0].startswith("UNKNOWN")
    assert replies[1].startswith('name="Dotcade", version="')
    assert re.fullmatch("MESSAGE ignored INFO time_left.*\n0,0", replies[3])


@pytest.mark.parametrize("stones", ["1,0,1;2,0,2", "2,0,2;1,0,1", "2,0,2;3,0,2;4,0,2;1,0,1"])
def test_board_gives_the_engine_the_move_whatever_the_order(stones):
    opponent = FirstFreeCell()
    talk(f"RECTSTART 7,5;TURN 3,3;BOARD;{stones};DONE", opponent)
    seen = opponent.position
    assert (seen.width, seen.height, seen.cells[24]) == (7, 5, 0)
    assert (seen.cells[1], seen.cells[2]) == (seen.turn + 1, 2 - seen.turn)


def test_an_unknown_block_gets_one_answer():
    replies = talk("START 5;yxblock;1,1;2, 2;done;BEGIN;1,1")
    assert [reply.split()[0] for reply in replies] == ["OK", "UNKNOWN", "0,0", "UNKNOWN"]


@pytest.mark.parametrize(("game", "rule"), [("gomoku", 8), ("four", 1)])
def test_a_rule_that_is_not_played_is_explained_in_a_message_too(game, rule):
    _, message, error = talk(f"START 5;INFO rule {rule};BEGIN", game=game)
    assert message.removeprefix("MESSAGE ") == error.removeprefix("ERROR ")


@pytest.mark.parametrize(
    ("script", "rule"),
    [
        ("START 15;INFO rule 1", "standard"),
        ("INFO rule 4;START 15", "renju"),
        ("INFO rule 2;start 15 15", "renju"),  # As Yixin-Board numbers it.
    ],
)
def test_the_rule_reaches_the_opponent(script, rule):
    opponent = FirstFreeCell()
    assert talk(f"{script};BEGIN", opponent) == ["OK", "0,0"]
    assert opponent.position.rule == rule


def test_a_silent_board_is_known_at_the_next_turn():
    assert talk("yxshowinfo;start 7 5;yxboard;0,0,2;1,0,1;done;turn 2,0") == ["OK", "3,0"]


@pytest.mark.parametrize(
    ("rule", "more", "reply"),
    [(4, "", "FORBID 0207."), (4, "9,9,1;", "FORBID ."), (0, "", "FORBID .")],
)
def test_forbidden_points_are_shown_on_the_first_players_turn(rule, more, reply):
    stones = "3,7,1;0,0,2;4,7,1;14,0,2;2,8,1;0,14,2;2,9,1;14,14,2"
    assert talk(f"START 15;INFO rule {rule};yxboard;{stones};{more}done;yxshowforbid")[1] == reply


def test_yxstop_asks_for_the_move_at_once():
    assert talk("START 5;INFO timeout_turn 99999999;BEGIN;yxstop;RESTART", level="max")[1] == "0,0"


def test_swap2_offers_three_stones_and_plays_on_as_the_first_player():
    opponent = FirstFreeCell()
    _, offer, _ = talk("START 15;INFO timeout_turn 200;SWAP2BOARD;DONE;TURN 14,14", opponent)
    assert re.fullmatch(f"{MOVE} {MOVE} {MOVE}", offer)
    assert (opponent.position.turn, opponent.position.free) == (0, 221)


@pytest.mark.parametrize(
    ("stones", "reply"),
    [
        ("7,7;0,14;8,7", "SWAP"),
        ("0,14;7,7;14,14", "0,0"),
        ("7,7;0,14;8,7;14,14;8,8", "SWAP"),
        ("0,14;7,7;14,14;8,8;14,0", "0,0"),
    ],
)
def test_swap2_takes_the_better_colour(stones, reply):
    opponent = FirstFreeCell()
    assert talk(f"START 15;SWAP2BOARD;{stones};DONE;TURN 3,12", opponent)[1] == reply
    assert opponent.position.turn == (reply != "SWAP")
    assert len(opponent.position.moves) == stones.count(";") + 2 + (reply != "SWAP")


def test_end_inside_a_board_ends():
    assert talk("START 5;BOARD;1,1,1;END") == ["OK"]


def test_end_cuts_a_long_think_short():
    assert talk("START 5;INFO timeout_turn 99999999;BEGIN;END", level="max") == ["OK", "0,0"]


def test_thinking_stops_within_the_time_limit(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("time.monotonic", lambda: next(ticks) / 1000)
    talk("START 5;INFO timeout_turn 300;BEGIN;INFO", level="max")
    assert 200 < time.monotonic() * 1000 < 280


@pytest.mark.parametrize(
    ("limits", "seconds"),
    [
        ({}, 0.875),
        ({"timeout_turn": 0}, 0),
        ({"timeout_turn": 5000, "timeout_match": 0, "time_left": 2147483647}, 4.475),
        ({"timeout_turn": 5000, "time_left": 2000}, 0.065),
        ({"timeout_turn": 5000, "time_left": -7}, 0),
        ({"timeout_match": 180_000}, 8.075),
    ],
)
def test_the_time_for_a_move(limits, seconds):
    clock = MatchClock(needs_limit=True)
    for key, ms in limits.items():
        clock.set(key, ms)
    assert clock.seconds_for_move() == pytest.approx(seconds)


def test_a_counted_level_is_not_hurried_unless_a_limit_is_given():
    assert MatchClock(needs_limit=False).seconds_for_move() == float("inf")


def test_a_match_limit_is_kept_without_time_left_and_renewed_for_each_game():
    clock, spent = MatchClock(needs_limit=True), []
    clock.set("timeout_match", 10_000)
    for _ in range(200):
        spent.append(clock.seconds_for_move() + 0.002)
        clock.spend(spent[-1])
    assert sum(spent) < 10
    clock.new_game()
    assert clock.seconds_for_move() == pytest.approx(spent[0] - 0.002)


@pytest.mark.parametrize(
    ("game", "opponent"), [("gomoku", GomokuOpponent), ("four", FourOpponent), ("battleship", None)]
)
def test_no_jumble_of_commands_crashes(game, opponent):
    chance = random.Random(0)
    words = ["START 5", "RECTSTART 5,6", "RESTART", "BEGIN", "BOARD;{},{},1;{},{},2;DONE", "é\0"]
    words += ["NEW", "TAKEBACK {},{}", "DONE"] + ["TURN {},{}", "MISS", "HIT", "SUNK"] * 30
    lines = [chance.choice(words).format(*chance.choices(range(6), k=4)) for _ in range(2500)]
    replies = talk(";".join(lines), opponent and opponent(Rng(0)), game, "normal")
    assert all(re.fullmatch(f"OK|{MOVE}|(ERROR|UNKNOWN) [ -~]+", reply) for reply in replies)
    assert sum(bool(re.fullmatch(MOVE, reply)) for reply in replies) > 100


@pytest.mark.parametrize(("answer", "shots"), [("MISS", 100), ("HIT", 100), ("SUNK", 20)])
def test_battleship_survives_a_caller_who_lies(answer, shots):
    replies = talk(f"HIT;NEW;{f'{answer};' * 101}NEW", game="battleship", level="hard")
    assert replies[0].startswith("ERROR")
    assert len(set(replies[1 : shots + 1])) == shots
    assert all(reply.startswith("ERROR") for reply in replies[shots + 1 : -1])
    assert re.fullmatch(MOVE, replies[-1])


def test_battleship_over_pipes_shoots_as_the_console_does():
    game, opponent, answer = Battleship(random_fleet(Rng(1))), BattleshipOpponent(Rng(7)), "NEW"
    command = [*BRAIN, "--game", "battleship", "--level", "hard", "--seed", "7"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as brain:
        while not game.result:
            print(answer, file=brain.stdin, flush=True)
            list(opponent.think(game.visible(), "hard"))
            assert brain.stdout.readline() == f"{opponent.move % 10},{opponent.move // 10}\n"
            game.play(opponent.move)
            answer = ("MISS", "HIT", "SUNK")[game.visible()[opponent.move] - 1]
        print("END", file=brain.stdin, flush=True)
        assert brain.wait(10) == 0


def test_the_command_takes_any_bytes_and_leaves_pygame_alone():
    script = b"\xef\xbb\xbfSTART 20 \r\n\r\n\xff\xfe\r\nINFO timeout_turn 0\nTURN 9,9"
    command = [sys.executable, "-X", "importtime", *BRAIN[1:]]
    done = subprocess.run(command, input=script, capture_output=True, timeout=30, check=True)
    assert re.fullmatch(rf"OK\s+UNKNOWN .*\s+{MOVE}\s+", done.stdout.decode("ascii"))
    assert b"pygame" not in done.stderr
