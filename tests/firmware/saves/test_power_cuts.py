"""The power is cut in every operation on the flash, and an exception planted at every line."""

import sys
from functools import cache, lru_cache
from itertools import count

import pytest

from benchmarks.chips import CHIPS, NEIGHBOUR, NVM, Rp2
from firmware.model.record import Record
from firmware.saves.store import Store
from tests.records import random_game

every_chip = pytest.mark.parametrize("model", CHIPS.values(), ids=CHIPS)
KEYS = ("settings", "score", "slot:1", "game:battleship", "game:four", "game:gomoku")


def contents(store):
    return {key: store.get(key) for key in KEYS}


def restarts(chip):
    """Gives what a console finds in some blocks, and its notice. Many cuts leave the same ones."""

    @lru_cache(64)
    def restart(blocks):
        store = Store(chip.with_blocks(dict(blocks)).storage())
        return contents(store), store.notice

    return lambda blocks: restart(tuple(blocks.items()))


def evening(store):
    """Whole games, with undo, pauses and a saved slot. Yields after each call that may write."""
    yield store.put("settings", b"\3\1")
    for seed, game in enumerate(["battleship", "four", "gomoku", "battleship"] + ["gomoku"] * 2):
        played = random_game(game, seed=seed, moves=60 if game == "gomoku" and seed < 4 else 400)
        record = Record(game, setup=played.setup)
        for made, move in enumerate(played.moves, 1):
            record.moves.append(move)
            yield store.keep("game:" + game, record)
            if made % 50 == 5:
                record.moves.pop()
                record.assisted = True
                yield store.keep("game:" + game, record)
                record.moves.append(move)
            if made == 40:
                yield store.keep("slot:1", record)
                yield store.rest()
        yield store.put("score", bytes([seed] * 8))
        yield store.drop("game:" + game) if seed != 2 else None
        yield store.rest()


def check_cuts(chip, step, appends=1):
    """Cuts one append in every `appends`, and every other operation."""
    store = Store(chip.storage())
    stored, rewrites, restart = contents(store), 0, restarts(chip)
    for number, _ in enumerate(evening(store)):
        if number % 16 == 0:
            store.pass_time(5000)
        if chip.writes:
            rewrites += bool(chip.erases())
            held = contents(store)
            for write in chip.writes if chip.erases() or number % appends == 0 else ():
                for left in chip.cuts(write, step):
                    assert set(left.neighbours()) == set(NEIGHBOUR)
                    found, notice = restart(left.blocks)
                    assert found in (stored, held)
                    assert not (write.erases and notice)
            stored = restart(chip.blocks)[0]
            assert stored == held
            chip.writes.clear()
    assert rewrites >= (1 if isinstance(chip, Rp2) else 48)  # The file is gone round twice.


@every_chip
def test_a_cut_loses_only_the_change_that_it_interrupts(model):
    check_cuts(model(), 2000, appends=20)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("skew", "heap_block"), [(0, 9999), (1, 256), (7, 1024)])
@every_chip
def test_nor_more_wherever_the_file_lies_and_however_worn_the_heap(model, skew, heap_block):
    chip = model(skew=skew)
    chip.heap_block = heap_block
    check_cuts(chip, 500, appends=3)


@cache
def aged(model):
    """Its second write from now goes to nvm too."""
    chip = model()
    storage = chip.storage()
    for _ in range(126):
        storage.replace([])
    return chip


def due_for_a_rewrite(model):
    """A store whose next rest rewrites nvm, and what it holds."""
    chip = aged(model).with_blocks(aged(model).blocks)
    store = Store(chip.storage())
    for key in ("settings", "score", "slot:1"):
        store.put(key, key.encode() * 30)
    store.rest()
    for size in range(6):
        store.put("game:four", bytes([size]) * 500)
    chip.writes.clear()
    return chip, store, contents(store)


@every_chip
def test_the_console_saves_again_after_a_cut_and_after_another_as_it_recovers(model):
    chip, store, _ = due_for_a_rewrite(model)
    before = contents(Store(chip.storage()))
    store.rest()
    assert chip.wear()[NVM]
    for left in (left for write in chip.writes for left in chip.cuts(write, 2000)):
        again = Store(left.storage())
        found = contents(again)
        assert found in (before, contents(store))
        for write in left.writes:
            for twice in left.cuts(write, 9999):
                assert contents(Store(twice.storage())) == found
        assert again.put("settings", b"new")
        again.rest()
        assert contents(Store(left.storage())) == found | {"settings": b"new"}


def with_exception_at(line, error, work):
    """Whether the work got as far as that line of the store's and the driver's."""
    lines = count()

    def at_call(frame, *_):
        name = frame.f_globals["__name__"]
        return trace if name.startswith(("firmware.saves.store", "hal.drivers")) else None

    def trace(frame, event, _):
        if event == "line" and next(lines) == line:
            raise error
        return trace

    earlier = sys.gettrace()
    sys.settrace(at_call)
    try:
        work()
    except error:
        pass
    finally:
        sys.settrace(earlier)
    return next(lines) > line


@pytest.mark.parametrize(
    ("error", "step"),
    [
        (MemoryError, 7),
        *(
            pytest.param(error, 1, marks=pytest.mark.exhaustive)
            for error in (MemoryError, OSError, KeyboardInterrupt)
        ),
    ],
)
@every_chip
def test_an_exception_at_any_line_of_a_write_loses_nothing(model, error, step):
    restart = restarts(aged(model))
    for line in count(0, step):
        chip, store, held = due_for_a_rewrite(model)
        stored, changed = restart(chip.blocks)[0], held | {"settings": b"short"}

        def write(store=store):
            store.put("settings", b"short")  # Every other value moves.
            store.rest()

        if not with_exception_at(line, error, write):
            break
        chip.flush_by_timer()
        assert contents(store) in (held, changed)
        assert restart(chip.blocks)[0] in (stored, held, changed)
        store.put("settings", b"short")
        store.put("game:gomoku", b"later")
        if model is Rp2 and not store.trouble:  # An append that an old copy hides is no use.
            assert restart(chip.blocks)[0]["game:gomoku"] == b"later"
        store.rest()
        assert restart(chip.blocks)[0] == changed | {"game:gomoku": b"later"}
        assert not chip.dark
    assert line > 300 and chip.wear()[NVM] == 1
