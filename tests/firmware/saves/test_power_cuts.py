"""The power is cut at every byte of every write, on a model of each chip."""

import pytest

from benchmarks.chips import CHIPS, Rp2
from firmware.model.record import Record
from firmware.saves.store import Store
from tests.records import random_game

KEYS = ("settings", "score", "slot:1", "game:battleship", "game:four", "game:gomoku")


def contents(store):
    return {key: store.get(key) for key in KEYS}


def evening(store):
    """Whole games, with undo, pauses and a saved slot. Yields after each call that may write."""
    yield store.put("settings", b"\3\1")
    for seed, game in enumerate(["battleship", "four", "gomoku", "battleship"] + ["gomoku"] * 2):
        played = random_game(game, seed=seed, moves=60 if game == "gomoku" and seed < 4 else 400)
        record = Record(game, setup=played.setup)
        for count, move in enumerate(played.moves, 1):
            record.moves.append(move)
            yield store.keep("game:" + game, record)
            if count % 50 == 5:
                record.moves.pop()
                record.assisted = True
                yield store.keep("game:" + game, record)
                record.moves.append(move)
            if count == 40:
                yield store.keep("slot:1", record)
                yield store.rest()
        yield store.put("score", bytes([seed] * 8))
        yield store.drop("game:" + game) if seed != 2 else None
        yield store.rest()


@pytest.mark.parametrize("model", CHIPS.values(), ids=CHIPS)
def test_a_cut_invents_nothing_and_a_cut_append_loses_only_itself(model):
    chip = model()
    store = Store(chip.storage())
    before = contents(store)
    played = {*before.items()}
    erases = 0
    for _ in evening(store):
        after = contents(store)
        played |= {*after.items()}
        for write in chip.writes:
            erases += write.erases
            for image in chip.cuts(write):
                found = contents(Store(model(image).storage()))
                assert {*found.items()} <= played
                assert write.erases or found in (before, after)
        if chip.writes or model is Rp2:
            assert contents(Store(chip.storage())) == after
        chip.writes.clear()
        before = after
    assert erases


@pytest.mark.parametrize("model", CHIPS.values(), ids=CHIPS)
def test_the_console_saves_again_after_any_cut(model):
    chip = model()
    store = Store(chip.storage())
    for moves in range(1, 4):
        store.keep("game:four", Record("four", moves=list(range(moves))))
        store.rest()
    for image in (image for write in chip.writes for image in chip.cuts(write)):
        restarted = model(image)
        store = Store(restarted.storage())
        assert store.notice in (None, "saves_damaged")
        assert store.put("settings", b"new")
        store.rest()
        again = Store(restarted.storage())
        assert (again.notice, contents(again)) == (None, contents(store))
