"""`self.saved`, `self.best`, and scores that are times."""

import pytest

from boards.profile import DEFAULT, load_profile
from dotcade.checking.checks import check
from dotcade.checking.trial import Effort
from dotcade.kit.added import mount
from dotcade.kit.folder import open_folders
from firmware.model.match import SHORT
from firmware.saves.progress import MOST_SAVED, packed, unpacked
from firmware.saves.snapshot import position_of
from firmware.saves.store import CAPACITY
from firmware.ui.stopwatch import spell_time
from hal.buttons import UP, A, B
from hal.storage import CHEAP
from hal.virtual import MemoryStorage
from tests.dotcade.kit.games import COUNTER, PROBE, playing, write_game
from tests.pair import Pair
from tests.player import Player

COINS = """\
from firmware.kit import *

class Coins(Rules):
    def start(self):
        self.began, self.to_beat, self.count = self.saved.get("coins", 0), self.best, 0

    def legal(self, move):
        return move < 25

    def play(self, move):
        self.count += 1
        self.saved["coins"] = self.began + self.count
        if self.count == 3:
            self.result = WON

    def score(self):
        return self.began + 650

class CoinsView(BoardView):
    def look(self, cell):
        return int(cell < self.rules.began + self.rules.count)

GAME = Game(Coins, CoinsView, score_ms=100, modes=(SOLO, FRIEND))
"""


@pytest.fixture
def console(tmp_path):
    def switched_on(source=COINS, saves=b"", storage=None):
        added = mount([write_game(tmp_path / "coins", source)])
        return Player(storage=storage or MemoryStorage(saves), added=added)

    return switched_on


def stored(player):
    player.shell.store.refresh()
    return unpacked(player.shell.store.get("saved:coins") or b"")


def played(player, moves):
    player.start("coins")
    player.tap(*[A] * moves)
    player.settle()
    return player


def test_saved_and_best_outlive_the_match_and_the_power(console):
    first = played(console(), 3)
    assert (first.match.rules.began, first.match.rules.to_beat) == (0, None)
    rules = played(console(saves=first.storage.read()), 0).match.rules
    assert (rules.saved, rules.best) == ({"coins": 3}, 650)


def test_a_match_that_is_left_keeps_what_it_saved_and_undo_takes_that_back(console):
    player = played(played(console(), 1), 2)
    assert stored(player) == {"coins": 3}
    player.pause("undo")
    assert player.match.rules.saved == stored(player) == {"coins": 2}


def test_continue_and_replay_begin_with_what_was_remembered_then(console):
    left = played(played(console(), 3), 2)
    player = console(saves=left.storage.read())
    player.resume("coins")
    assert (player["board"], player.match.rules.began) == (left["board"], 3)
    player.press(A)
    player.settle()
    player.choose("replay")
    player.press(UP)
    assert (player.match.rules.saved, stored(player)) == ({"coins": 3}, {"coins": 6})
    player.tap(A, A)  # To play on from there, which cannot take back a finished match.
    assert stored(player) == {"coins": 6}


@pytest.mark.parametrize(("since", "coins", "notice"), [(0, 3, None), (3, 4, "not_counted")])
def test_a_file_goes_on_remembering_unless_more_was_remembered_since(console, since, coins, notice):
    player = played(console(), 1)
    record = player.record()
    played(player, since).open(record)
    assert (player.match.rules.saved, player["notice"]) == ({"coins": 1}, notice)
    player = console(saves=player.storage.read())
    player.resume("coins")
    player.tap(A, A)
    assert (player["result"], stored(player)) == ("first", {"coins": coins})


def test_a_window_does_not_take_back_what_another_has_remembered(console):
    one = played(console(), 1)
    assert one.storage.kind == CHEAP
    other = played(console(storage=one.storage), 3)
    one.press(A)
    assert stored(one) == stored(other) == {"coins": 4}


def test_a_linked_match_begins_alike_on_both_and_leaves_what_each_remembers(console):
    first = played(played(console(), 3), 3)
    pair = Pair(added=(first.shell.arcade.names[-1:],) * 2, storage=lambda: first.storage)
    one, two = pair.begin("coins")
    pair.moves(0, 0, 0)
    pair.until_screens("over", "over")
    assert one.match.rules.saved == two.match.rules.saved == {"coins": 3}
    assert (one.match.rules.began, one.match.rules.to_beat) == (0, None)
    assert (stored(one), stored(two)) == ({"coins": 6}, {})


def test_no_power_cut_loses_a_coin_or_gives_one_twice(console):
    class Watched(MemoryStorage):
        def replace(self, parts):
            super().replace(parts)
            moments.append(self.read())

    moments = []
    played(console(storage=Watched()), 3)
    assert len(moments) > 7
    for saves in moments:
        player = console(saves=saves)
        if "game:coins" in player.shell.store.values:
            player.resume("coins")
            player.tap(*[A] * (3 - player["moves"]))
        assert stored(player) == {"coins": 3}


def test_with_full_saves_it_is_stored_once_there_is_room(console):
    player = played(console(), 0)
    store = player.shell.store
    store.put("slot:1", bytes(CAPACITY - store.size() - 40))
    player.press(A)
    player.press(B)
    assert (player["selected"], stored(player)) == ("make_room", {})
    store.drop("slot:1")
    player.tap(B, B)
    assert stored(player) == {"coins": 1}


def test_a_world_remembers_through_a_snapshot(console):
    source = PROBE.replace("self.presses += 1", "self.saved.setdefault(7, []).append(self.best)")
    player = played(played(console(source), 1), 1)
    player.wait(40 * SHORT + 1000)
    player.tap(A, B)
    again = console(source, player.storage.read())
    again.resume("coins")
    assert again.match.record.snapshot
    assert position_of(again.match.rules).saved == stored(again) != {}
    count = len(stored(again)[7])
    again.wait(1000)
    again.tap(A, B)
    assert stored(again) == {7: [None] * (count + 1)}


def test_a_view_may_be_the_only_one_to_read_it(console):
    source = COUNTER.replace("int(cell", "self.rules.saved.get('a', 0) + int(cell")
    player = console(source, played(console(source), 2).storage.read())
    player.resume("coins")
    assert player["moves"] == 2


def test_a_game_may_have_variables_of_its_own_by_those_names(console):
    source = COUNTER.replace("self.count = 0", "self.count = self.best = 0; self.saved = {1: len}")
    player = played(console(source), 2)
    assert (player["error"], player.match.rules.best, stored(player)) == (None, 0, {})


def test_plain_data_comes_back_as_it_was():
    saved = {1: (2, [3.5, None]), "saved": {"é": b"\xff", "big": -(1 << 40)}, (0, 1): {True}}
    assert repr(unpacked(packed(saved))) == repr(saved)


@pytest.mark.parametrize(
    ("value", "cause"), [("list(range(500))", "it takes 1"), ("self", "it holds a Counter")]
)
def test_too_much_or_no_plain_data_is_named_and_loses_nothing(console, tmp_path, value, cause):
    source = playing(f"self.saved['a'] = {value} if self.count else 1")
    player = played(console(source), 2)
    assert f"self.saved cannot be stored, since {cause}" in player["error"]
    assert f"up to {MOST_SAVED} bytes" in player["error"]
    assert stored(player) == {"a": 1}
    report = check(*open_folders([tmp_path / "coins"]), load_profile(DEFAULT), Effort(200))
    assert any(cause in finding.message for finding in report.findings)


@pytest.mark.parametrize(
    ("count", "unit_ms", "text"),
    [(65, 1000, "1:05"), (653, 100, "1:05.3"), (26, 40, "0:01.04"), (-7, 1, "-0:00.007")],
)
def test_a_time_has_the_decimals_that_its_unit_needs(count, unit_ms, text):
    assert spell_time(count, unit_ms) == text


def test_a_time_is_shown_wherever_a_score_is(console):
    player = played(played(console(), 3), 0)
    assert "1:05.3" in player.words(100)
    player.tap(A, A, A)
    assert {"TIME", "1:05.3", "BEST", "1:05.0"} <= set(" ".join(player.words(15_000)).split())
