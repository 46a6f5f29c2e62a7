"""`Search`, for any maker's rules."""

import random
import sys
from copy import deepcopy
from itertools import pairwise

import pytest

from benchmarks.search import GAMES
from benchmarks.thinking import decide
from dotcade.kit.testing import Player
from firmware.kit import DRAW, EASY, FIRST, HARD, NORMAL, SECOND, Game, Rules, Search, View
from firmware.model.checkpoint import Checkpoint, constants_of
from firmware.model.rng import Rng
from firmware.saves.snapshot.fingerprint import checks_of
from simulator.lines import LineCounter
from tests.dotcade.kit.games import write_game


class Tree(Rules):
    """A game made at random, in which a player often moves again."""

    def start(self):
        self.path = (self.random(1000),)

    def moves(self):
        return range(random.Random(str(self.path)).randint(1, 3))

    def play(self, move):
        self.path += (move,)
        chance = random.Random(f"play {self.path}")
        self.turn ^= chance.random() < 0.6
        if len(self.path) > 5:
            self.result = chance.choice((FIRST, SECOND, DRAW))

    def worth(self):
        return 0


def after(rules, move):
    rules = deepcopy(rules)
    rules.play(move)
    return rules


def truth(rules):
    """For the first player."""
    if rules.result:
        return {FIRST: 1, DRAW: 0, SECOND: -1}[rules.result]
    return (max, min)[rules.turn](truth(after(rules, move)) for move in rules.moves())


def test_hard_finds_the_best_move_also_where_a_player_moves_again():
    mattered = 0
    for seed in range(40):
        rules = Tree(bytes([seed]))
        rules.turn = seed % 2
        values = [truth(after(rules, move)) for move in rules.moves()]
        assert values[decide(Search(Rng(seed)), rules, HARD)] == truth(rules)
        mattered += len(set(values)) > 1
    assert mattered > 10


class Noughts(Rules):
    LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

    def start(self):
        self.board = [None] * 9

    def moves(self):
        return [cell for cell in range(9) if self.board[cell] is None]

    def play(self, move):
        self.board[move] = self.turn
        if any(all(self.board[cell] == self.turn for cell in line) for line in self.LINES):
            self.result = (FIRST, SECOND)[self.turn]
        elif not self.moves():
            self.result = DRAW
        self.turn ^= 1

    def worth(self):
        """It misleads: edges are the worst cells."""
        return self.board[1::2].count(self.turn) - self.board[1::2].count(1 - self.turn)


@pytest.mark.parametrize("side", [0, 1])
def test_hard_never_loses_at_noughts_and_crosses(side):
    waiting, opponent, results = [Noughts(b"")], Search(Rng(1)), set()
    while waiting:
        rules = waiting.pop()
        if rules.result:
            results.add(rules.result)
        else:
            moves = [decide(opponent, rules, HARD)] if rules.turn == side else rules.moves()
            waiting += [after(rules, move) for move in moves]
    assert results == {DRAW, (FIRST, SECOND)[side]}


@pytest.mark.parametrize("huge", [10**9, float("inf")])
def test_no_worth_outweighs_a_win(huge):
    rules = type("Vain", (Noughts,), {"worth": lambda self: -huge})(b"")
    for cell in 0, 3, 1, 4:
        rules.play(cell)
    assert {decide(Search(Rng(seed)), rules, EASY) for seed in range(6)} == {2}


def wins(name, stronger, weaker, games):
    points = 0
    for seed in range(games):
        rules, opponent = type(Player(GAMES[name]).rules)(b""), Search(Rng(seed))
        while not rules.result:
            rules.play(decide(opponent, rules, stronger if rules.turn == seed % 2 else weaker))
        points += 0.5 if rules.result == DRAW else rules.result == (FIRST, SECOND)[seed % 2]
    return points / games


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["checkers", "kalah"])
def test_each_level_beats_the_one_below(name):
    assert wins(name, NORMAL, EASY, 6) > 0.6
    assert wins(name, HARD, NORMAL, 6) > 0.6


def test_normal_always_stops_a_win_in_one():
    rules = Player(GAMES["drop"]).rules
    for column in 0, 6, 1, 6, 2:
        rules.play(column)
    assert {decide(Search(Rng(seed)), rules, NORMAL) for seed in range(12)} == {3}


@pytest.mark.parametrize("name", GAMES)
def test_a_thought_is_short_whatever_the_rules_cost_and_leaves_them_alone(name):
    rules, opponent = Player(GAMES[name]).rules, Search(Rng(1))
    for _ in range(6):
        rules.play(decide(opponent, rules, EASY))
    while len(rules.moves()) < 2:
        rules.play(rules.moves()[0])
    before = checks_of(rules)
    with LineCounter(GAMES[name]) as counter:
        counts = [0] + [counter.count for _ in opponent.think(rules, HARD)]
    assert 50_000 < counter.count < 600_000  # A Pico's 3 s.
    assert max(end - start for start, end in pairwise(counts)) < 10_000
    assert checks_of(rules) == before
    assert all(checks_of(rules) == before for _ in opponent.think(rules, NORMAL))


def test_no_frame_of_a_first_thought_imports_or_does_two_long_steps(monkeypatch):
    monkeypatch.delitem(sys.modules, checks_of.__module__, raising=False)  # As on a board.
    player = Player(GAMES["reversi"])
    player.do("start reversi level=hard", "settle", "goto 3 2")
    counts, loaded = [0], set(sys.modules)
    with LineCounter(GAMES["reversi"]) as counter:
        player.remote.after_frame = lambda: counts.append(counter.count)
        player.do("press a", "wait 400")
    assert player.remote.shell.thinking()
    assert set(sys.modules) <= loaded
    assert max(end - start for start, end in pairwise(counts)) < 6000  # 30 ms, beside a collection.


def test_a_checkpoint_puts_back_every_kind_of_data(tmp_path):
    source = """\
from collections import namedtuple
from array import array
from firmware.kit import *
Pair = namedtuple("Pair", "a b")
class Piece: pass
RED = Piece()
class Mine(Rules):
    def start(self):
        piece = Piece()
        piece.owner, piece.side, piece.hand = self, RED, [1]
        self.all = (piece.hand, ({0: bytearray(1)}, Pair({2}, array("H")))), {piece}, self.start
class Blank(View):
    def refresh(self): pass
GAME = Game(Mine, Blank)
"""
    rules = Player(write_game(tmp_path / "mine", source)).rules
    before, checkpoint = checks_of(rules), Checkpoint(rules, constants_of(rules))
    (hand, (table, pair)), (piece,), _ = rules.all
    for change in hand.append, table[0].append, table.setdefault, pair.a.add, pair.b.append:
        change(7)
    rules.new, piece.hand = rules.random(7), None
    del rules.all
    checkpoint.restore()
    assert checks_of(rules) == before
    assert piece.hand is hand


def test_it_cannot_foresee_the_dice_or_change_what_is_saved():
    class Guess(Tree):
        def moves(self):
            return range(10)

        def play(self, move):
            self.saved["tries"] = self.saved.get("tries", 0) + 1
            self.result = FIRST if move == self.random(10) else SECOND

    games = [Guess(bytes([seed])) for seed in range(30)]
    results = [after(game, decide(Search(Rng(1)), game, HARD)).result for game in games]
    assert results.count(FIRST) < 10
    assert [game.saved for game in games] == [{}] * 30


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"moves": lambda self: []}, "moves.. gave none"),
        ({"worth": lambda self: None}, "worth.. must give a number"),
        ({"start": lambda self: setattr(self, "path", iter(""))}, "cannot put a str"),
    ],
)
def test_a_makers_slip_is_named(members, words):
    rules = type("Slip", (Tree,), members)(b"")
    with pytest.raises(ValueError, match=words):
        decide(Search(Rng(1)), rules, EASY)


def test_rules_that_it_cannot_search_are_refused():
    with pytest.raises(ValueError, match=r"Search needs the rules to have moves\(\)"):
        Game(Rules, View, opponent=Search)
