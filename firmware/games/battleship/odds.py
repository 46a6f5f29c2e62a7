"""How likely each cell is to hold a deck, or to touch one.

Counting the places where each ship fits overrates the middle of the sea. Ships may not touch, so
a place is likelier if it leaves room for the rest, which drives them to edges and into gaps. One
round of mean-field correction captures this: weigh each place by the decks that it would crowd.
"""

from __future__ import annotations

from array import array

from firmware.games.battleship.chart import AREA, OPEN, SPOTS, WIDTH, WOUND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.battleship.chart import Chart

CERTAIN = 4096
_SLICE = 850  # Costs are in lines of average length, as measured on a Pico.

# A place's weight, by the expected decks on and around it in eighths: about exp(-0.58 * decks).
# That rate puts as many decks on the edge as uniformly drawn fleets have.
_WEIGHTS = array("H", [CERTAIN])
while _WEIGHTS[-1] > 1:
    _WEIGHTS.append(_WEIGHTS[-1] * 93 // 100)


class Shape:
    """One length of ship, lying one way, and the weight of each place for its first deck."""

    def __init__(self, length: int, step: int) -> None:
        across = WIDTH + 1 - step
        self.length = length
        self.decks = tuple(range(0, length * step, step))
        self.ring: tuple[int, ...] = (-step, length * step)
        for offset in range(-step, (length + 1) * step, step):
            self.ring += (offset - across, offset + across)
        self.footprint = self.decks + self.ring
        self.weights = array("H", range(AREA))


class Odds:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._shapes = [Shape(1, 1)]
        for length in range(2, len(chart.afloat)):
            self._shapes += [Shape(length, 1), Shape(length, WIDTH)]
        self._totals = [0] * len(chart.afloat)  # Of the weights, by length.
        self.decks = array("H", range(AREA))  # A range gives the length, with no second copy.
        self.touching = array("H", range(AREA))

    def estimate(self, shortest: int, wounded: bool) -> Iterator[int]:
        """Fill `decks` and `touching` for the ships of at least this length.

        With `wounded`, only their places that cover a hit count.
        """
        yield from self._find_places()
        yield from self._spread(1, False, False)
        yield from self._weigh_by_crowding()
        yield from self._spread(shortest, wounded, True)

    def _find_places(self) -> Iterator[int]:
        spots, totals = self._chart.spots, self._totals
        for length in range(len(totals)):
            totals[length] = 0
        lines = 0
        for shape in self._shapes:
            for spot in SPOTS:
                fits = self._chart.afloat[shape.length] and spots[spot] and self._fits(shape, spot)
                shape.weights[spot] = 1 if fits else 0
                totals[shape.length] += shape.weights[spot]
                lines += 28 + 8 * shape.length if fits else 11
                if lines > _SLICE:
                    yield lines
                    lines = 0
        yield lines

    def _fits(self, shape: Shape, spot: int) -> bool:
        spots = self._chart.spots
        unhit = False
        for offset in shape.decks:
            if spots[spot + offset] == OPEN:
                unhit = True
            elif spots[spot + offset] != WOUND:
                return False
        for offset in shape.ring:
            if spots[spot + offset] == WOUND:
                return False
        return unhit

    def _weigh_by_crowding(self) -> Iterator[int]:
        decks, totals = self.decks, self._totals
        lines = 0
        for shape in self._shapes:
            weights = shape.weights
            for spot in SPOTS:
                if weights[spot]:
                    crowd = 0
                    for offset in shape.footprint:
                        crowd += decks[spot + offset]
                    weights[spot] = _WEIGHTS[min(crowd * 8 // CERTAIN, len(_WEIGHTS) - 1)]
                    totals[shape.length] += weights[spot] - 1
                    lines += 25 + 2 * len(shape.footprint)
                    if lines > _SLICE:
                        yield lines
                        lines = 0
            yield lines + 150
            lines = 0

    def _spread(self, shortest: int, wounded: bool, with_ring: bool) -> Iterator[int]:
        spots, decks, touching = self._chart.spots, self.decks, self.touching
        for spot in range(AREA):
            decks[spot] = touching[spot] = 0
        yield 380
        for shape in self._shapes:
            if shape.length < shortest:
                continue
            weights, total = shape.weights, self._totals[shape.length]
            ships = self._chart.afloat[shape.length] * CERTAIN
            ring = shape.ring if with_ring and not wounded else ()
            lines = 0
            for spot in SPOTS:
                if weights[spot]:
                    share = 0 if wounded else weights[spot] * ships // total
                    for offset in shape.decks if wounded else ():
                        if spots[spot + offset] == WOUND:
                            share = weights[spot] * ships // total
                    for offset in shape.decks:
                        decks[spot + offset] += share
                    for offset in ring:
                        touching[spot + offset] += share
                    lines += 14 + 2 * (shape.length * (1 + wounded) + len(ring))
                    if lines > _SLICE:
                        yield lines
                        lines = 0
            yield lines + 150
