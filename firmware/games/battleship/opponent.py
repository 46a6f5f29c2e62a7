"""The battleship opponent, which sees only the marks that a player would."""

from __future__ import annotations

from firmware.games.battleship.chart import OPEN, SPOTS, Chart
from firmware.games.battleship.fleet import CELLS
from firmware.games.battleship.odds import CERTAIN, Odds
from firmware.games.battleship.rules import UNKNOWN
from firmware.model.rules import Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.rng import Rng

# What a shot is for, from the least useful to the most.
_SHOT_ALREADY, _POINTLESS, _HUNT, _FINISH = range(4)


class BattleshipOpponent(Opponent):
    """Every level finishes a ship that it has hit. Easy and normal hunt anywhere; hard by odds."""

    _odds: Odds | None = None

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._chart = Chart()
        self._targets = bytearray(CELLS)

    def prepare(self, position: bytes) -> None:
        self._odds = self._odds or Odds(self._chart)

    def think(self, position: bytes, level: str) -> Iterator[int]:
        chart, targets, rng = self._chart, self._targets, self._rng
        yield from chart.read(position)
        # Half the time, easy forgets that no ship lies next to a wreck.
        pointless = _HUNT if level == "easy" and rng.below(2) else _POINTLESS
        aim = count = 0
        for cell in range(CELLS):
            if chart.spots[SPOTS[cell]] == OPEN:
                use = _FINISH if chart.beside_wound(SPOTS[cell]) else _HUNT
            else:
                use = pointless if position[cell] == UNKNOWN else _SHOT_ALREADY
            if use > aim:
                aim = use
                count = 0
            if use == aim:
                targets[count] = cell
                count += 1
            if cell % 25 == 24:
                yield 500
        self.move = targets[rng.below(count)]
        if level in ("easy", "normal") or count == 1:
            return

        self.prepare(position)
        odds = self._odds
        assert odds
        # Single decks give no clue, and each longer ship that sinks clears the water around it.
        long_ships = sum(chart.afloat) > chart.afloat[1]
        yield from odds.estimate(2 if long_ships else 1, aim == _FINISH)
        best = -1
        for at in range(count):
            spot = SPOTS[targets[at]]
            if long_ships:
                # A miss beside a ship is a waste: sinking it would have cleared that cell.
                score = odds.decks[spot] * CERTAIN // (odds.touching[spot] + CERTAIN // 3)
            else:
                # A hit among likely cells clears them all.
                score = odds.decks[spot] * (odds.touching[spot] + CERTAIN) // CERTAIN
            score = score * (1000 + rng.below(30))  # A little whim varies the openings.
            if score > best:
                best, self.move = score, targets[at]
            if at % 25 == 24:
                yield 650
