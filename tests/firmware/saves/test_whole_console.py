"""Power cuts under the real shell, in whole games that are played by the buttons."""

import gc

import pytest

from benchmarks.chips import CHIPS, Rp2
from benchmarks.erases import play, power_on
from firmware.saves import log
from firmware.saves.parser import parse


@pytest.fixture(autouse=True)
def no_collections(monkeypatch):
    """Each start collects garbage, which in pytest's large heap is most of the time."""
    monkeypatch.setattr(gc, "collect", lambda: 0)


def resumed(chip, game):
    console = power_on(chip)
    assert console.state()["screen"] == "title"
    try:
        console.resume(game)
    except ValueError as refusal:
        assert "left unfinished" in str(refusal)
        return None
    assert console.state()["screen"] == "game"
    return console.shell.arcade.current().match.record


@pytest.mark.parametrize("game", ["battleship", "four", "gomoku"])
@pytest.mark.parametrize("model", CHIPS.values(), ids=CHIPS)
def test_the_console_starts_after_any_cut_and_resumes_what_was_played(model, game):
    chip = model()
    console = power_on(chip)
    moves_at_write = []

    def watch():
        screen = console.shell.router.play
        moves = len(screen.match.record.moves) if screen else 0
        moves_at_write.extend([moves] * (len(chip.writes) - len(moves_at_write)))

    console.after_frame = watch
    play(console, game, seed=1)
    assert console.state()["screen"] == "over"
    whole = console.shell.arcade.current().match.record

    # The shell sees an image only as `parse` does, so equal readings need one start between them.
    starts = {}
    for write, moves in zip(chip.writes, moves_at_write, strict=True):
        for left in chip.cuts(write, 400):
            values, state = parse(left.storage().read().rstrip(log.BLANK))
            reading = frozenset(values.items()), state == log.DAMAGED
            if reading not in starts:
                starts[reading] = resumed(left, game)
            record = starts[reading]
            kept = len(record.moves) if record else 0
            if record:
                assert (record.setup, record.moves) == (whole.setup, whole.moves[:kept])
            if model is Rp2 and (record or moves < len(whole.moves)):
                assert kept >= moves - 1
    lengths = {len(record.moves) for record in starts.values() if record}
    assert len(lengths) == len(whole.moves) if model is Rp2 else lengths
