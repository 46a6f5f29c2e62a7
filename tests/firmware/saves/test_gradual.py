"""An action game is stored a little in each frame, while its position goes on changing."""

import pytest

from dotcade.kit.added import mount
from firmware.memory import action_session, heap
from firmware.model.match import Match
from firmware.saves.snapshot.comparing import is_as_left
from firmware.saves.snapshot.writer import snapshot_of
from hal.buttons import RIGHT, A
from hal.virtual import MemoryStorage
from tests.dotcade.kit.games import write_game
from tests.player import Player

GAME = """
from array import array
from collections import namedtuple
from firmware.action import *

SHIP, NORTH, Spot = Sprite("r. .r"), (0, -1), namedtuple("Spot", ("x", "y"))

class Bug:
    def __init__(self, owner):
        self.owner, self.trail = owner, [0]

class Slim:
    __slots__ = ("size",)

class Busy(World):
    def start(self):
        self.ticks, self.slim, self.way = 0, Slim(), NORTH
        self.bugs = [Bug(self) for _ in range(6)]
        self.pair = (1, (self.bugs[0], [2]))
        self.seen, self.ages = set(), {{}}
        self.cells, self.wide = bytearray(40), array("h", [0, 0])
        self.next, self.extra = self.rise, {extra}

    def rise(self):
        return self.fall

    def fall(self):
        return self.rise

    def update(self, pad):
        self.ticks += 1 + pad.dx
        bug = self.bugs[self.random(6)]
        bug.trail[:] = [*bug.trail[-3:], self.ticks]
        self.bugs.reverse()
        self.pair[1][1][0] = self.slim.size = self.wide[1] = -self.ticks
        self.seen ^= {{self.random(9)}}
        self.ages[bug] = [self.ticks / 4]
        self.cells[self.random(40)] = self.ticks % 256
        self.next, self.look = self.next(), SHIP.frame(self.ticks)

    def draw(self, screen):
        pass

GAME = ActionGame(Busy, size=(8, 8), tick_ms={tick_ms}, undo=True)
"""


def playing(tmp_path, tick_ms=40, extra="None"):
    """With a list of the moves that are made, and of the stores that were made at once."""
    mount([write_game(tmp_path / "busy", GAME.format(tick_ms=tick_ms, extra=extra))])
    player = Player((8, 8), storage=MemoryStorage(), added=["busy"])
    player.start("busy")
    player.wait(100)
    session, moves, at_once = player.shell.arcade.session, [], []
    play, save = session.play, session.save
    session.play = lambda move: (moves.append(move), play(move))
    session.save = lambda: (at_once.append(len(moves)), save())
    return player, moves, at_once


def resumed(game, record):
    match = Match(game, record)
    list(match.seek(len(record.moves)))
    return match


@pytest.mark.parametrize("tick_ms", [40, 200])
def test_what_is_stored_is_one_moment_of_the_match(tmp_path, tick_ms):
    player, moves, at_once = playing(tmp_path, tick_ms)
    for _ in range(24):
        player.push(RIGHT)
        player.wait(1000)
        player.release(RIGHT)
        player.wait(1000)
    game, stored = player.match.game, player.shell.store.load("game:busy")
    count = stored.skipped + len(stored.moves)
    assert not at_once and 43_000 < count * tick_ms < 46_000
    assert (stored.snapshot is not None) == (tick_ms == 40) and stored.check is not None
    whole = stored.copy(moves[:count])
    whole.snapshot = None
    assert is_as_left(again := resumed(game, stored))
    assert snapshot_of(again.rules) == snapshot_of(resumed(game, whole).rules)
    ours = player.match.record  # It has the moves that were made meanwhile, for undo.
    assert ours.skipped + len(ours.moves) == len(moves) == ours.skipped + len(player.match.movers)
    assert snapshot_of(resumed(game, ours).rules) == snapshot_of(player.match.rules)


def test_a_match_that_is_stored_meanwhile_stays_as_that_left_it(tmp_path):
    player, moves, _ = playing(tmp_path)
    session = player.shell.arcade.session
    while not session._since:
        player.wait(20)
    session.save()
    count = len(moves)
    player.press(A)
    player.wait(6000)
    assert player.shell.store.load("game:busy").skipped == count


def test_what_cannot_be_copied_is_stored_at_once(tmp_path):
    player, moves, at_once = playing(tmp_path, extra="Spot(1, 2)")
    player.wait(25_000)
    assert [player.shell.store.load("game:busy").skipped] == at_once < [len(moves)]


@pytest.mark.parametrize(("size", "free"), [(heap.SHORT, 90_000), (heap.SMALL, 20_000)])
def test_so_is_a_match_that_leaves_little_heap(tmp_path, monkeypatch, size, free):
    monkeypatch.setattr(action_session, "size", lambda: size)
    monkeypatch.setattr(action_session, "free", lambda: free)
    player, _, at_once = playing(tmp_path, 20)  # Each frame ticks, as after a hold-up on a board.
    player.wait(26_000)
    assert len(at_once) == 1
