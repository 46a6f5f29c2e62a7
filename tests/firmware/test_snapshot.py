"""Long matches, and the snapshots that keep them."""

import contextlib
import random
import sys

import pytest

from dotcade.files import native
from dotcade.kit.testing import Player
from firmware.game import RefusedError
from firmware.memory.pieces import Bytes
from firmware.model.match import LONGEST, SHORT
from firmware.saves.snapshot.reader import restore
from firmware.saves.snapshot.writer import snapshot_of
from tests.dotcade.kit.games import COUNTER, playing, write_game

PRELUDE = """
from array import array
from collections import deque, namedtuple
from firmware.action import Sprite

Spot = namedtuple("Spot", ("x", "y"))
SHIPS = (Sprite("r. .r"), Sprite("b"))
NORTH = (0, -1)

class Piece:
    def __init__(self, owner):
        self.owner = owner

class Slim:
    __slots__ = ("size", "unset")

def twice(number):
    return 2 * number
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    """The module of a game that is being played, and that has not loaded the ordered kinds."""
    for kind in "set", "dict":
        monkeypatch.delitem(sys.modules, "firmware.model.ordered_" + kind, raising=False)
    player = Player(write_game(tmp_path / "kept", PRELUDE + COUNTER))
    return __import__(type(player.rules).__module__, fromlist=["GAME"])


def kept(game, **attributes):
    rules, again = game.Counter(b"\1"), game.Counter(b"\2")
    vars(rules).update(attributes)
    restore(again, snapshot_of(rules))
    return again


@pytest.mark.parametrize(
    "text",
    [
        "[None, True, False, 0, 231, 232, -1, 2**70, -(2**31), 0.1, -0.0, '', 'é' * 40]",
        "[[1] * 70, [True, False] * 9, [0, True] * 9, list(range(250, 260)), [-1] * 9]",
        "(b'', b'ab' * 99, bytearray(4096), array('h', [-3, 9]), array('f', [0.5]), range(1, 9))",
        "{'b': {(1, 2): [()]}, 'a': {3}, 7: Spot(1, [2])}",
    ],
)
def test_plain_data_come_back_with_their_types(game, text):
    value = eval(text, vars(game))
    assert repr(kept(game, value=value).value) == repr(value)


def test_what_was_one_thing_is_still_one(game):
    rules, again, row = game.Counter(b""), game.Counter(b""), [0] * 20
    rules.rows, rules.piece, rules.step = [row, row], game.Piece(rules), rules.play
    rules.piece.friend, rules.slim = rules.piece, game.Slim()
    rules.slim.size = 3
    restore(again, snapshot_of(rules))
    assert again.rows[0] is again.rows[1]
    assert (again.piece.owner, again.piece.friend, again.step) == (again, again.piece, again.play)
    assert again.slim.size == 3


def test_constants_are_kept_by_name(game):
    things = game.SHIPS[0], game.SHIPS[0].frame(1).flip_y(), game.NORTH, game.twice, game.Piece
    assert list(map(id, kept(game, things=things).things)) == list(map(id, things))


def test_a_deep_position_needs_no_stack(game):
    chain = []
    for _ in range(1400):
        chain = [chain]
    assert len(kept(game, chain=chain).chain) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deque((), 3)", "holds a deque"),
        ("[lambda: 0]", "holds a function"),
        ("Sprite('r')", "holds a Sprite"),
        ("list(range(2000))", "over 3072 bytes"),
    ],
)
def test_what_cannot_be_kept_is_named(game, text, cause):
    with pytest.raises(ValueError, match=cause):
        kept(game, value=eval(text, vars(game)))


def test_the_bytes_keep_their_meaning(game):
    rules = game.Counter(b"\1")
    rules.all = [-300, 0.5, "ab", "ab", [1] * 9, game.Piece(None), game.SHIPS[0].frame(1), (True,)]
    assert snapshot_of(rules).read().hex() == (
        "f907e8ef05005f64696365f803ec86e201ecfc30ec9243ef0300616c6cf408edac02eb0000000000"
        "00e03fef02006162ee05f2090101f903fd01ef0a0067616d652e5069656365ef05006f776e6572e8"
        "ff02fd02ef0c0067616d652e53484950532e30eca49e8a0404fa01eaef0500636f756e7400"
    )


def test_a_damaged_snapshot_is_refused_or_read_and_nothing_worse(game):
    rules, chance = game.Counter(b""), random.Random(1)
    rules.all = [{"a": {1}}, game.Piece(game.Spot(1, 2)), game.SHIPS[0].flip_x(), [2] * 40, 1.5]
    whole = snapshot_of(rules).read()
    for end in range(len(whole)):
        with pytest.raises(RefusedError):
            restore(game.Counter(b""), Bytes(whole[:end]))
    for _ in range(3000):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.choice([0, 1, 2, *range(230, 256)])
        with contextlib.suppress(RefusedError):
            restore(game.Counter(b""), Bytes(data))


def test_a_snapshot_makes_only_the_games_own_objects(game):
    rules = game.Counter(b"")
    rules.piece = game.Piece(0)
    forged = snapshot_of(rules).read().replace(b"game.Piece", b"game.deque")
    with pytest.raises(RefusedError):
        restore(game.Counter(b""), Bytes(forged))


def ticking(tmp_path, source=COUNTER):
    source = source.replace("(BoardView)", "(ButtonView)")
    source = source.replace("CounterView)", "CounterView, tick_ms=20)")
    player = Player(write_game(tmp_path / "ticking", PRELUDE + source))
    player.notices = set()
    for _ in range(20 * LONGEST // 1000 + 2):
        player.wait(1000)
        player.notices.add(player.state["notice"])
    return player


def test_a_long_match_is_saved_undone_and_filed_from_its_position(tmp_path):
    player = ticking(tmp_path)
    player.press("b")
    count, record = player.rules.count, player.remote.record()
    assert record.skipped + len(record.moves) == player.state["moves"] == count
    assert record.skipped > LONGEST
    player.do("press b", "wait 4000")
    later = player.rules.count
    player.do("press extra", "press b")
    assert count < player.rules.count <= later - 99
    moves, board = player.state["moves"], player.state["board"]
    player.remote.open(native.parse(native.dump(player.remote.record())))
    assert (player.rules.count, player.state["board"]) == (moves, board)


def test_a_long_match_of_turns_is_saved_at_every_move(tmp_path):
    player = Player(write_game(tmp_path / "turns"))
    for count in LONGEST + 1, SHORT + 1, 3:
        player.do(f"press a {count}")
        stored = player.remote.shell.store.load("game:turns")
        assert stored.skipped + len(stored.moves) == player.rules.count
    assert len(stored.moves) == 3


def test_a_match_that_cannot_be_kept_is_not_lost_unasked(tmp_path):
    player = ticking(tmp_path, playing("self.queue = deque((), 3)"))
    player.do("press b", 'expect selected "resume"')
    assert "too_long" in player.notices | {player.state["notice"]}
    with pytest.raises(ValueError, match="too long"):
        player.remote.record()
    player.do("press up", 'expect selected "quit"', "press a", 'expect screen "confirm"')
