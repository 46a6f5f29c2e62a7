"""A match comes back as it was left, or the player is told."""

import json
import operator
import random

import pytest

from benchmarks.chips import Rp2
from dotcade import ROOT
from dotcade.files import native
from dotcade.kit.folder import EXAMPLES, open_folders
from dotcade.kit.reloader import Reloader
from dotcade.kit.testing import Player
from firmware.memory.modules import load
from firmware.model.record import Record
from firmware.saves.store import Store
from firmware.shell.routes import MENU, Route
from hal.virtual import MemoryStorage
from tests.dotcade.kit.games import COUNTER, playing, write_game

SAMPLES = ROOT / "tests" / "dotcade" / "kit" / "samples"
RAIN = """\
from firmware.action import *

WIDTH = 8
HERO = Sprite("r")
KINDS = [("a", 1), ("b", 2), ("c", 3)]
TUNE = "160 D4 A4 D5 A4 F4 A4"

class Rain(World):
    def start(self):
        self.ground = [[0] * WIDTH for _ in range(4)]
        self.hero, self.kind, self.music = HERO, KINDS[0], TUNE
        self.wet = 0

    def update(self, pad):
        self.ground[self.random(4)][self.random(8)] += 1
        self.wet += self.kind[1]

    def draw(self, screen):
        screen.pixel(0, 0, "r")

GAME = ActionGame(Rain, size=(16, 8), tick_ms=20)
"""


def later(folder, saves):
    """A console that starts with these saves."""
    player = Player(folder)
    shell = player.remote.shell
    shell.router.jump(Route(MENU))
    for key, value in Store(MemoryStorage(saves)).values.items():
        shell.store.put(key, value)
    return player


def saves_of(player):
    return player.remote.shell.console.storage.read()


def left(folder, *waits):
    player = Player(folder)
    for at, ms in enumerate(waits):
        player.do(*["press b"] * bool(at), f"wait {ms}", "press b")
    return player


def test_a_game_that_walks_a_set_goes_on_from_a_snapshot_and_its_moves():
    first = left(SAMPLES / "invaders", 17_000, 6000)
    aliens, score = list(first.rules.aliens), first.rules.score
    second = later(SAMPLES / "invaders", saves_of(first))
    second.remote.resume("invaders")
    assert (list(second.rules.aliens), second.rules.score) == (aliens, score)
    assert second.state["notice"] is None


@pytest.mark.parametrize(
    ("waits", "old", "new", "resumes"),
    [
        ([2000], 'pixel(0, 0, "r")', 'pixel(1, 0, "b")', True),
        ([2000], 'Sprite("r")', 'Sprite("bb")', True),
        ([2000], "160 D4", "120 E4", True),
        ([2000], "self.wet = 0", "self.wet = self.a = self.b = self.c = 0", True),
        ([2000], "self.wet = 0", "self.wet = 0; self.score = 5", False),
        ([2000], "random(8)", "random(7)", False),
        ([2000], '("a", 1), ("b", 2)', '("b", 2), ("a", 1)', False),
        ([9000], '("a", 1), ("b", 2)', '("b", 2), ("a", 1)', True),
        ([9000], "random(8)", "random(7)", True),
        ([9000], "self.wet = 0", "self.wet = 9; self.dry = 1", True),
        ([9000], '("a", 1)', '("a", 9)', False),
        ([9000], "WIDTH = 8", "WIDTH = 9", False),
        ([9000], "self.wet", "self.damp", False),
        ([9000], "HERO", "MAN", False),
        ([9000, 2000], "random(8)", "random(7)", False),
    ],
)
def test_changed_code_resumes_if_it_truly_can(tmp_path, waits, old, new, resumes):
    first = left(write_game(tmp_path / "rain", RAIN), *waits)
    was = first.rules.ground, first.rules.kind, first.rules.wet
    stored = first.remote.shell.store.get("game:rain")
    second = later(write_game(tmp_path / "rain", RAIN.replace(old, new)), saves_of(first))
    if resumes:
        second.remote.resume("rain")
        assert (second.rules.ground, second.rules.kind, second.rules.wet) == was
    else:
        with pytest.raises(ValueError, match=r"has changed|not one of this game's"):
            second.remote.resume("rain")
        assert " ".join(second.remote.shell.router.screen.keys).startswith("THE GAME HAS CHANGED")
        assert second.remote.shell.store.get("game:rain") == stored


def changed(tmp_path):
    """Three moves of a counter, in a slot too, on a console where it now counts in twos."""
    first = Player(write_game(tmp_path / "count"))
    first.do("press a 3")
    record = first.remote.record()
    first.remote.shell.store.keep("slot:1", record)
    source = COUNTER.replace("+= 1", "+= 2")
    return later(write_game(tmp_path / "count", source), saves_of(first)), record


def test_the_save_stays_until_the_player_plays_on(tmp_path):
    player, _ = changed(tmp_path)
    store = player.remote.shell.store
    stored = store.get("game:count")
    player.do('expect selected "count"', "press a", "settle")
    for _ in range(5):  # A hammered button answers no.
        player.do("press a", "settle")
    assert store.get("game:count") == stored
    player.do('expect screen "error"', "press a", 'expect screen "confirm"', "wait 3000")
    player.do("press down", "press a", "settle", "press a")
    assert player.rules.count == 8
    player.remote.resume("count")
    assert player.rules.count == 8


def test_a_slot_and_a_file_are_checked_too(tmp_path):
    player, record = changed(tmp_path)
    text = native.dump(record)
    assert text.startswith(b"dotcade 3\n")
    for stored in player.remote.shell.store.load("slot:1"), native.parse(text):
        with pytest.raises(ValueError, match="count has changed"):
            player.remote.open(stored)


def test_a_reload_goes_on_and_says_when_the_position_differs(tmp_path):
    folder = write_game(tmp_path / "count")
    player, reloader = Player(folder), Reloader([folder], look_every_s=0)
    player.do("press a 3")
    for old, new, count, notice in ("% 25", "% 9", 3, None), ("+= 1", "+= 2", 6, "may_differ"):
        write_game(folder, COUNTER.replace(old, new))
        for _ in range(20):
            reloader.poll(player.remote.shell)
            player.wait(20)
        assert (player.rules.count, player.state["notice"]) == (count, notice)


def test_what_play_deleted_stays_deleted(tmp_path):
    source = RAIN.replace("self.wet = 0", "self.wet = self.intro = 0")
    source = source.replace("pad):\n", 'pad):\n        vars(self).pop("intro", None)\n')
    folder = write_game(tmp_path / "rain", source)
    second = later(folder, saves_of(left(folder, 9000)))
    second.remote.resume("rain")
    assert not hasattr(second.rules, "intro")


def test_a_checked_move_is_a_short_append():
    chip, record = Rp2(), Record("words", "solo", moves=[1] * 300)
    store = Store(chip.storage())
    sizes = []
    for record.check in 0x123456, 0x654321:
        record.moves.append(2)
        store.keep("game:words", record)
        sizes.append(len(chip.content.rstrip(b"\xff")))
    assert sizes[1] - sizes[0] == 22
    stored = Store(chip.storage()).load("game:words")
    assert (stored, stored.check) == (record, 0x654321)


def test_a_lack_of_memory_is_not_called_too_long(tmp_path):
    player = Player(write_game(tmp_path / "rain", RAIN))
    player.wait(9000)
    type(player.rules).__slots__ = property(lambda _: [0] * 2**59)
    player.do("press b", 'expect notice "no_memory"', "press b")
    del type(player.rules).__slots__
    player.do("wait 2000", "press b")
    assert player.remote.shell.store.load("game:rain").skipped > 400


@pytest.mark.parametrize("suffix", [".bin", ".dotcade"])
@pytest.mark.parametrize(
    "name", ["blocks-moves", "blocks-both", "invaders-moves", "invaders-snapshot"]
)
def test_the_second_releases_matches_open_as_they_were_left(name, suffix):
    game, data = name.split("-")[0], (SAMPLES / "matches" / (name + suffix)).read_bytes()
    player = later(EXAMPLES.get(game, SAMPLES / game), data if suffix == ".bin" else b"")
    if suffix == ".bin":
        player.remote.resume(game)
    else:
        player.remote.open(native.parse(data))
    world = player.rules
    found = [world.score, world.well if game == "blocks" else sorted(map(list, world.aliens))]
    assert found == json.loads((SAMPLES / "matches" / "left.json").read_text())[name]
    assert player.state["notice"] == ("may_differ" if name == "invaders-moves" else None)
    player.remote.open(player.remote.record())


def test_an_unchecked_match_keeps_its_moves_if_the_order_does_not_matter(tmp_path):
    player = Player(write_game(tmp_path / "count", playing("self.total = sum({move, 9})")))
    player.remote.open(Record("count", "solo", setup=b"abc", moves=[1, 2, 3]))
    assert player.remote.record().moves == [1, 2, 3]


def test_only_what_is_walked_is_rewritten_and_lines_keep_their_numbers(tmp_path):
    kept = playing("self.seen = {move: 1}  # Kept.", "self.count += self.seen.get(3, 0)")
    walked = playing("self.seen = {move: 1}", "self.count += len(list(self.seen))")
    folders = write_game(tmp_path / "kept", kept), write_game(tmp_path / "walked", walked)
    first, second = (each.board_files()["game.py"].decode() for each in open_folders(folders))
    assert first == kept
    assert second.splitlines()[10].strip() == "self.seen = _Dict([[move, 1]])"


def test_an_ordered_set_holds_what_pythons_would():
    kind, chance = load("firmware.model.ordered_set").Set, random.Random(1)
    methods = [name for name in dir(set) if "_" not in name[:1] and name not in ("pop", "remove")]
    operators = "or_ and_ sub xor ior iand isub ixor lt le gt ge eq ne"
    calls = [getattr(operator, name) for name in operators.split()]
    for _ in range(2000):
        ours, theirs = ([chance.randrange(5) for _ in range(chance.randrange(6))] for _ in "12")
        call, results = chance.choice(methods + calls), []
        for make in set, kind:
            one, other = make(ours), make(theirs)
            given = {"add": [1], "discard": [1], "clear": [], "copy": []}.get(call, [theirs])
            if make is kind and call in (operator.ior, operator.iand, operator.ixor):
                other = list(other)  # As the game's line is rewritten.
            result = call(one, other) if call in calls else getattr(one, call)(*given)
            result = sorted(result) if isinstance(result, make) else result
            results.append((sorted(one), len(one), result))
        assert results[0] == results[1], call


@pytest.mark.parametrize("folder", open_folders(EXAMPLES.values()))
def test_the_examples_go_to_a_board_as_they_are_written(folder):
    assert folder.board_files()["game.py"] == folder.modules()["game.py"]
