"""An action game's own class, and the rules that play it: a move is the buttons of one tick."""

from __future__ import annotations

from firmware.model.remembering import Remembering
from firmware.model.rng import Rng
from firmware.model.rules import Rules
from hal.buttons import DOWN, LEFT, RIGHT, UP, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.action.scene import Scene

PAD_BITS = B + 1  # A move has a bit for each of a pad's buttons, the first pad's lowest.
PAD_MASK = (1 << PAD_BITS) - 1
SEED_SIZE = 3  # A setup is this many random bytes, and the number of players.
# The sound that the last tick asked for. It is no part of any position, so it is kept here.
wanted_sound: list[str | None] = [None]


class World(Remembering):
    """Write `start`, `update` and `draw`. The same buttons must always lead to the same world."""

    result: str | None = None
    score: int | None = None
    music: str | None = None
    _dice: Rng

    def start(self) -> None:
        """Set up a new game. Give it a keyword argument, with a default, for each option."""

    def update(self, *pads: Any, **named: Any) -> None:
        """One tick. It is given a pad for each player."""
        raise NotImplementedError("the world needs update(pad)")

    def draw(self, screen: Scene) -> None:
        """Draw everything, from the back to the front, and change nothing."""
        raise NotImplementedError("the world needs draw(screen)")

    def random(self, limit: int) -> int:
        """From 0 to limit - 1. It gives the same numbers again when a saved game is replayed."""
        return self._dice.below(limit)

    def sound(self, effect: str) -> None:
        """Interrupt the music with a named sound or a tune."""
        wanted_sound[0] = effect


class Pad:
    """One player's buttons in one tick. `dx` and `dy` are -1, 0 or 1, as the arrows point."""

    dx = dy = _now = _before = 0

    def down(self, button: int) -> bool:
        return self._now & _bit_of(button) != 0

    def pressed(self, button: int) -> bool:
        """Whether it has gone down in this very tick."""
        return self._now & ~self._before & _bit_of(button) != 0

    def _set(self, now: int, before: int) -> None:
        self._now, self._before = now, before
        self.dx = (now >> RIGHT & 1) - (now >> LEFT & 1)
        self.dy = (now >> DOWN & 1) - (now >> UP & 1)


def _bit_of(button: int) -> int:
    if type(button) is not int or not UP <= button <= B:
        raise ValueError(f"a button is UP, DOWN, LEFT, RIGHT, A or B, not {button!r}")
    return 1 << button


class WorldRules(Rules):
    def __init__(self, kind: type[World], setup: bytes, options: dict[str, str]) -> None:
        self._world = world = kind()
        setup = world._recall(setup)
        if len(setup) != SEED_SIZE + 1 or setup[-1] not in (1, 2):
            raise ValueError("the setup is not one of an action game")
        self.pads = [Pad() for _ in range(setup[-1])]
        world._dice = Rng(int.from_bytes(setup[:SEED_SIZE], "big"))
        world.start(**options)

    def last_move(self) -> int:
        """It is kept in the world, so that a snapshot holds it."""
        return getattr(self._world, "_last_move", 0)

    def legal(self, move: int) -> bool:
        return 0 <= move < 1 << PAD_BITS * len(self.pads)

    def play(self, move: int) -> None:
        world, pads, before = self._world, self.pads, self.last_move()
        wanted_sound[0] = None
        pads[0]._set(move & PAD_MASK, before & PAD_MASK)
        if len(pads) == 1:  # Not `*pads`, for which a board would allocate.
            world.update(pads[0])
        else:
            pads[1]._set(move >> PAD_BITS, before >> PAD_BITS)
            world.update(pads[0], pads[1])
        world._last_move = move  # type: ignore[attr-defined]
        self.result = world.result

    def score(self) -> int | None:
        return self._world.score
