import json
import sys
from functools import partial
from pathlib import Path

import pytest

from dotcade.engines import process
from dotcade.engines.openings import random_openings, read_openings
from dotcade.engines.rating import describe_elo
from dotcade.engines.referee import Match, Outcome
from dotcade.errors import UserError
from tests.commands import dotcade, output_of


def scripted(manner, log=None):
    words = [sys.executable, Path(__file__).with_name("scripted_engine.py"), manner, log]
    return " ".join(f'"{word}"' for word in words if word)


@pytest.fixture
def match():
    return partial(output_of, "match", "--pause", 0)


@pytest.fixture
def openings(tmp_path):
    def write(data):
        (tmp_path / "openings.txt").write_bytes(data)
        return tmp_path / "openings.txt"

    return write


def test_each_opening_is_played_with_both_colours(match, openings, tmp_path):
    file = openings(b"5,5\n0,0 0,9 1,0 1,9 2,0 2,9 3,0 7,7")
    fair = scripted("fair")
    printed = match(fair, fair, "--openings", file, "--size", 10, "--log", tmp_path / "log")
    log = map(json.loads, (tmp_path / "log").read_text().splitlines())
    games = sorted(log, key=lambda game: game["number"])
    assert [game["first"] for game in games] == ["A", "B", "A", "B"]
    assert [game["winner"] for game in games[2:]] == ["A", "B"]
    assert games[2]["moves"].endswith("7,7 4,0")
    assert "2/4 = 50.0%" in printed


def test_what_an_engine_is_told(match, openings, tmp_path):
    heard = tmp_path / "heard"
    options = "--openings", openings(b"3,3 1,1 2,2"), "--games", 1, "--time", 123
    match(scripted("fair"), scripted("fair", heard), *options, "--info-b", "max_node 30")
    lines = heard.read_text().splitlines()
    assert lines[:2] == ["START 20", "INFO timeout_turn 123"]
    assert "INFO max_node 30" in lines
    moves = [line for line in lines if not line.startswith("INFO")]
    assert moves[1:7] == ["BOARD", "3,3,2", "1,1,1", "2,2,2", "DONE", "TURN 1,0"]
    assert moves[-1] == "END"


@pytest.mark.parametrize(
    ("manner", "cause"),
    [
        ("die", "exited without answering BOARD, saying 'no weights.bin'"),
        ("hang", "did not answer BOARD"),
        ("chatter", "did not answer BOARD"),
        ("endless", "answered BOARD with an endless line"),
        ("mute", "did not answer START"),
        ("refuse", "answered START with 'ERROR no'"),
        ("taken", "played an illegal move: 0,0 is taken"),
        ("outside", "played an illegal move: 20,0 is off the board"),
        ("nonsense", "played an illegal move: expected x,y"),
    ],
)
def test_misbehaviour_forfeits(match, openings, monkeypatch, manner, cause):
    monkeypatch.setattr(process, "SECONDS_TO_LEAVE", 0.3)
    if manner == "mute":
        monkeypatch.setattr(process, "SECONDS_TO_START", 0.2)
    options = "--openings", openings(b"0,0 1,1"), "--games", 1, "--time", 0, "--grace", 700
    printed = match(scripted(manner), scripted("fair"), *options)
    assert f"Game 1 forfeited: A {cause}" in printed
    assert "won 0, lost 1, drew 0" in printed


@pytest.mark.parametrize(
    ("rule", "number", "moves", "said"),
    [
        ("freestyle", 0, 11, "won 1"),
        ("standard", 1, 12, "Score of A"),
        ("renju", 4, 10, "A played an illegal move: 1,0 is forbidden in renju (overline)"),
    ],
)
def test_each_rule_is_announced_and_refereed(match, openings, tmp_path, rule, number, moves, said):
    """The first free cell makes six."""
    file = openings(b"0,0 0,9 2,0 2,9 3,0 4,9 4,0 6,9 5,0 8,9")
    heard, log = tmp_path / "heard", tmp_path / "log"
    options = "--openings", file, "--games", 1, "--rule", rule, "--log", log
    assert said in match(scripted("fair", heard), scripted("fair"), *options)
    assert f"INFO rule {number}" in heard.read_text().splitlines()
    assert min(len(json.loads(log.read_text())["moves"].split()), 12) == moves


def test_ctrl_c_reports_the_games_that_were_finished(monkeypatch):
    def play(match, games, jobs, report):
        report(Outcome(1, "A", [], "A"))
        raise KeyboardInterrupt

    monkeypatch.setattr(Match, "play", play)
    status, printed, _ = dotcade("match", scripted("fair"), scripted("fair"))
    assert status == 130 and "1/1 = 100.0%" in printed


def test_four_in_a_row_between_real_brains(match):
    hard = f'"{sys.executable}" -m dotcade brain --game four --level hard'
    assert "won 0, lost 0, drew 2" in match(hard, hard, "--game", "four", "--games", 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["no-such-engine"], "engine B: cannot run 'no-such-engine'"),
        ([""], "engine B: cannot run"),
        (["'open"], "quotes"),
        ([scripted("fair"), "--size", 21], "5 to 20"),
        ([scripted("fair"), "--game", "four", "--rule", "renju"], "is for gomoku"),
        ([scripted("fair"), "--openings", "absent.txt"], "absent.txt"),
    ],
)
def test_a_mistake_gets_one_line(match, arguments, cause):
    assert cause in match(scripted("fair"), *arguments, fails=True)


def test_openings_as_people_save_them(openings):
    file = openings(b"\xef\xbb\xbf# caf\xe9\r\n 1,0\t2, 1 \r\n\r\n3,3 # last\r")
    assert read_openings(file, "gomoku", 20) == [[1, 22], [63]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"1,1\n1,1 1,1", "line 2: 1,1 is taken"),
        (b"5,0", "line 1: 5,0 is off the board"),
        (b"h8", "line 1: expected x,y"),
        (b"0,0 0,1 1,0 1,1 2,0 2,1 3,0", "ends the game"),
        (b"# none\n", "no opening"),
        ("1,1".encode("utf-16"), "UTF-16"),
        pytest.param(b"1,1\n" * 300_000, "above 1 MB", id="huge"),
    ],
)
def test_bad_openings_are_refused(openings, data, cause):
    with pytest.raises(UserError, match=cause):
        read_openings(openings(data), "four", 5)


@pytest.mark.parametrize("size", [5, 20])
def test_random_openings_fit_the_board_and_follow_the_seed(size):
    starts = random_openings(50, "gomoku", size, 1)
    assert (
        starts == random_openings(50, "gomoku", size, 1) != random_openings(50, "gomoku", size, 2)
    )
    assert all(len(set(start) & set(range(size * size))) == 3 for start in starts)


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0.75, "+191 +/- 78 (95%: +113 to +269)"),
        (0.5, "+0 +/- 68 (95%: -68 to +68)"),
        (1, "above +566 (95% confidence)"),
        (0, "below -566 (95% confidence)"),
    ],
)
def test_elo_over_a_hundred_games(share, text):
    assert describe_elo(share, 100) == text
