"""Measures sound from its samples."""

from array import array
from itertools import groupby, pairwise

from simulator.tone import PER_MS, RATE


def samples_of(data):
    return array("h", data[: len(data) // 2 * 2])


def rising_edges(samples):
    """Where the wave crosses zero upwards, to a fraction of a sample."""
    return [at + a / (a - b) for at, (a, b) in enumerate(pairwise(samples)) if a < 0 <= b]


def pitch(samples):
    edges = rising_edges(samples)
    return RATE * (len(edges) - 1) / (edges[-1] - edges[0]) if edges[1:] else 0


def notes(samples):
    """The hertz and milliseconds of each stretch of even cycles. Rests are left out."""
    periods = [after - before for before, after in pairwise(rising_edges(samples))]
    runs = []
    for period in periods:
        if runs and abs(period / runs[-1][0] - 1) < 0.01:
            runs[-1].append(period)
        else:
            runs.append([period])
    return [(RATE * len(run) / sum(run), sum(run) / PER_MS) for run in runs if len(run) > 4]


def notes_of_frames(tones):
    """The same, from the pitch of each 20 ms frame."""
    return [(hertz, 20 * len(list(frames))) for hertz, frames in groupby(tones) if hertz]


def assert_same_notes(heard, played):
    """A note loses the broken cycle at each of its ends."""
    assert len(heard) == len(played), f"heard {heard}"
    for (hertz, ms), (wanted_hertz, wanted_ms) in zip(heard, played, strict=True):
        assert abs(hertz / wanted_hertz - 1) < 0.002
        assert abs(ms - wanted_ms) < 2 + 2000 / wanted_hertz
