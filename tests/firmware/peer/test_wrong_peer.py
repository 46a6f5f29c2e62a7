"""The other console is another release, has other games, lies, or is no console at all."""

import random
import struct

import pytest

from dotcade.kit.added import mount
from firmware.games.battleship.blind import Blind
from firmware.games.battleship.fleet import CELLS, HIDDEN, Harbour, random_fleet
from firmware.games.battleship.rules import HIT, MISS, SUNK, Battleship
from firmware.host import wire as host_wire
from firmware.model.record import LINK
from firmware.model.rng import Rng
from hal.buttons import A
from tests.dotcade.kit.games import write_game
from tests.firmware.peer.test_linked_play import decks_of
from tests.pair import Pair, screen_of

STATE = "<HHHHIHBB"
STATE_FIELDS = ("undos", "cut", "count", "start", "check", "wish", "position", "fault")
PLAY, WISHES = 2, 2

RACE = """\
from firmware.kit import *

class Race(Rules):
    def start(self):
        self.total = self.random(8)

    def legal(self, move):
        return 0 <= move < WIDTH

    def play(self, move):
        self.total += move + 1
        if self.total >= GOAL:
            self.result = "second" if self.turn else "first"
        self.turn ^= 1

class RaceView(BoardView):
    def look(self, cell):
        return int(cell < self.rules.total)

WIDTH, GOAL = 3, 20
GAME = Game(Race, RaceView, modes=(FRIEND,))
"""


def forging(tail=b"", detail=0, **changes):
    """Changes each PLAY, under a number that is newer than the true one's."""

    def forge(frame):
        if frame["kind"] == PLAY:
            state = dict(zip(STATE_FIELDS, struct.unpack_from(STATE, frame["body"]), strict=True))
            frame["body"] = struct.pack(STATE, *(state | changes).values()) + tail
            frame["detail"] |= detail
            frame["number"] += 1

    return forge


def saves_of(pair):
    return pair.storages[0].read()


@pytest.mark.parametrize(
    ("forge", "notice"),
    [
        (forging(struct.pack("<H", 0), count=4), "link_illegal"),
        (forging(struct.pack("<H", 25), count=4), "link_illegal"),
        (forging(struct.pack("<H", 0xFFFF), count=4), "link_illegal"),
        (forging(detail=WISHES, wish=0), "link_illegal"),
        (lambda frame: frame.update(body=b"?", number=frame["number"] + 1), "link_illegal"),
        (forging(undos=1), "link_differs"),
        (forging(check=1), "link_differs"),
        (forging(position=3), "link_differs"),
        (forging(fault=200), "link_release"),
        (lambda frame: frame.update(version=2), "link_release"),
    ],
)
def test_a_wrong_statement_is_named_and_changes_nothing(forge, notice):
    pair = one, _ = Pair().begin("four")
    pair.moves(0, 5, 1)
    pair.wait(200)
    before = saves_of(pair), one["board"]
    pair.ends[1].forge = forge
    pair.until(lambda: one["notice"] == notice)
    pair.wait(1000)
    assert (saves_of(pair), one["board"], one["notice"]) == (*before, notice)


def test_the_other_cannot_move_for_us_and_is_told_of_the_refusal():
    pair = one, two = Pair().begin("four")
    pair.ends[1].forge = forging(struct.pack("<H", 7), count=1)
    pair.until(lambda: one["notice"] == two["notice"] == "link_illegal")
    assert one["moves"] == 0


@pytest.mark.parametrize(
    ("size", "notice"), [(20, "link_noise"), (5000, "link_flood")], ids=["noise", "flood"]
)
def test_noise_and_floods_are_named_and_pass(size, notice):
    pair = one, two = Pair().begin("four")
    pair.moves(0, 5)
    pair.wait(200)
    before = saves_of(pair)
    request = host_wire.encode(host_wire.REQUEST, [1, "execute", "raise SystemExit"]).encode()
    pair.plug(False)
    for _ in range(200):
        pair.ends[0].arriving += pair.rng.choice((request, pair.rng.randbytes(size), b"\n" * size))
        pair.wait(20)
    assert (one["notice"], saves_of(pair), one.serial.text) == (notice, before, "")
    pair.plug(True)
    pair.moves(1)
    pair.until(lambda: two["moves"] == 3 and not one["notice"])


@pytest.mark.parametrize("game", ["four", "battleship", None])
def test_no_well_framed_nonsense_raises_or_spoils_the_saves(game):
    pair = Pair().begin(game) if game else Pair()
    if not game:
        pair.consoles[1].start("four", LINK)
    rng, before, count = pair.rng, saves_of(pair), iter(range(1, 1 << 15))

    def forge(frame):
        body = bytearray(frame["body"] + rng.randbytes(rng.choice((0, 0, 1, 9))))
        for _ in range(rng.randrange(3) * bool(body)):
            body[rng.randrange(len(body))] = rng.choice((0, 1, 2, 61, 255))
        frame.update(body=bytes(body[: rng.choice((3, 99, 99, 99))]), number=next(count))
        frame.update(kind=rng.choice((1, 2, 2, 3, 9)), detail=rng.randrange(256))

    pair.ends[1].forge = forge
    pair.wait(20_000)
    assert saves_of(pair) == before


def test_a_line_that_is_wired_to_itself_finds_no_peer():
    pair = one, _ = Pair()
    pair.ends[0].other = pair.ends[0]
    one.start("four", LINK)
    pair.wait(4000)
    assert (screen_of(one), one["notice"]) == ("calling", "waiting")


def test_two_consoles_that_draw_the_same_tag_still_meet():
    pair = Pair()
    one, two = (console.shell.router.line_watcher.opened().wire for console in pair)
    two._tag = one._tag
    pair.begin("four")
    assert one._tag != two._tag


def test_a_console_at_its_menu_tells_a_caller_of_another_release():
    pair = one, two = Pair()
    for end in pair.ends:
        end.forge = lambda frame: frame.update(version=2)
    one.start("four", LINK)
    pair.until(lambda: one["notice"] == two["notice"] == "link_release")


def test_a_makers_game_links_with_no_code_of_its_own(tmp_path):
    added = mount([write_game(tmp_path / "race", RACE)])
    pair = one, two = Pair(added=(added, added)).begin("race")
    assert one.match.record.setup == two.match.record.setup
    while not one["result"]:
        pair.moves(2)
        pair.wait(100)
    pair.until_screens("over", "over")
    assert one["result"] == two["result"]


def test_a_real_time_game_is_not_offered(tmp_path):
    added = mount([write_game(tmp_path / "race", RACE.replace("modes=", "tick_ms=100, modes="))])
    with pytest.raises(ValueError, match="race has no link mode"):
        Pair(added=(added, added)).consoles[0].start("race", LINK)


def test_a_game_that_the_other_lacks(tmp_path):
    pair = one, two = Pair(added=(mount([write_game(tmp_path / "race", RACE)]), ()))
    one.start("race", LINK)
    pair.until(lambda: one["error"] == two["error"] == "ONLY ONE CONSOLE HAS THIS GAME")
    for console in pair:
        console.press(A)
    pair.until_screens("menu", "title")


@pytest.mark.parametrize("change", ["4, 20", "3, 21"])
def test_a_game_of_the_same_name_with_other_rules(tmp_path, change):
    folder = write_game(tmp_path / "race", RACE)
    pair = one, two = Pair(added=(mount([folder]),) * 2)
    one.start("race", LINK)
    pair.until_screens("calling", "invited")
    write_game(folder, RACE.replace("3, 20", change) + "\n")
    two.choose("accept")
    pair.until(lambda: one["error"] == two["error"] == "THE GAME DIFFERS ON THE TWO CONSOLES")
    assert not any(console.shell.store.get("game:race") for console in pair)


def test_a_fleet_that_does_not_bear_out_its_answers_wins_nothing():
    pair = one, two = Pair().begin("battleship")
    decks = decks_of(two)
    pair.move(0, next(cell for cell in range(CELLS) if cell not in decks))
    pair.wait(200)
    # The second player moves a ship to where the first has already missed.
    missed = one.match.record.moves[0] % CELLS
    fleets = (random_fleet(Rng(seed)) for seed in range(999))
    moved = next(fleet for fleet in fleets if any(missed in ship for ship in Harbour(fleet).ships))
    two.match.rules.secret = lambda: moved
    for cell in decks_of(one):
        pair.move(1, cell)
    pair.until(lambda: one["notice"] == "link_lie")
    pair.wait(3000)
    assert (screen_of(one), one.shell.store.get("score:battleship:link:")) == ("game", None)


@pytest.mark.parametrize("seed", range(20))
def test_blind_rules_follow_true_answers_as_the_open_rules_do(seed):
    rng, side = random.Random(seed), seed % 2
    fleets = [random_fleet(Rng(seed + at)) for at in (0, 100)]
    whole = Battleship(b"".join(fleets))
    blind = Blind(b"".join(HIDDEN if at == side else fleets[at] for at in range(2)))
    moves = []
    while not whole.result:
        cell, sea = rng.choice(list(filter(whole.legal, range(CELLS)))), whole.seas[whole.turn]
        whole.play(cell)
        moves.append(cell + CELLS * sea.marks[cell])
        assert blind.legal(moves[-1])
        blind.play(moves[-1])
        assert (blind.turn, blind.result) == (whole.turn, whole.result)
        assert [sea.marks for sea in blind.seas] == [sea.marks for sea in whole.seas]
    assert sorted(blind.seas[side].fleet_left()) == sorted(whole.seas[side].fleet_left())
    for wrong in (b"", fleets[side][:9], fleets[side] + b"\0", b"\0" * 10, fleets[1 - side]):
        assert not blind.disclose(wrong, moves)
    assert blind.disclose(fleets[side], moves)


@pytest.mark.parametrize(
    "answers",
    [
        [(0, HIT), (11, HIT)],
        [(0, SUNK), (1, SUNK)],
        [(0, HIT), (1, HIT), (2, HIT), (3, HIT)],
        [(0, SUNK), (2, SUNK), (4, SUNK), (6, SUNK), (8, SUNK)],
        [(cell, MISS) for cell in range(81)],
        [(0, 0)],
        [(0, SUNK + 1)],
    ],
)
def test_an_answer_that_no_fleet_could_give_is_illegal(answers):
    blind = Blind(HIDDEN + random_fleet(Rng(1)))
    *true, false = (cell + CELLS * mark for cell, mark in answers)
    for move in true:
        assert blind.legal(move)
        blind.play(move)
        blind.turn = 0
    assert not blind.legal(false)
