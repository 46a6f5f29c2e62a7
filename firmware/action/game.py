"""What an action game declares."""

from __future__ import annotations

from firmware.action.inks import are_numbers, checked_colours
from firmware.action.sprite import Sprite
from firmware.action.view import WorldView
from firmware.action.world import SEED_SIZE, World, WorldRules
from firmware.game import Game, RefusedError
from firmware.memory.action_session import action_session
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.model.record import FRIEND, SOLO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.game import Option
    from firmware.model.rng import Rng

_FASTEST_MS = 20


class ActionGame(Game):
    """game.py sets `GAME` to one of these."""

    is_action = True

    def __init__(
        self,
        world: type[World],
        *,
        size: tuple[int, int],
        tick_ms: int = 40,
        uses_b: bool = False,
        colours: dict[str, tuple[int, int, int]] | None = None,
        help: str = "",
        undo: bool = False,
        score_text: str = "score",
        score_ms: int = 0,
        highest_wins: bool = True,
        modes: tuple[str, ...] = (SOLO,),
        options: tuple[Option, ...] = (),
    ) -> None:
        if not (isinstance(world, type) and issubclass(world, World)):
            raise ValueError("ActionGame takes your class, as in `class Ship(World)`")
        if not are_numbers(size, 2, 1, 1024):
            raise ValueError(f"size is a width and a height, as in (32, 16), not {size!r}")
        if not are_numbers((tick_ms,), 1, _FASTEST_MS, 60_000):
            raise ValueError(f"tick_ms is a whole number from {_FASTEST_MS} up, not {tick_ms!r}")
        if not modes or not set(modes) <= {SOLO, FRIEND}:
            raise ValueError("modes is (SOLO,), (FRIEND,) or (SOLO, FRIEND)")
        super().__init__(
            lambda setup, **chosen: WorldRules(world, setup, chosen),
            WorldView,
            setup=_setup,
            help=help,
            tick_ms=tick_ms,
            undo=undo,
            score_text=score_text,
            highest_wins=highest_wins,
            modes=tuple(modes),
            options=tuple(options),
        )
        if score_ms:
            load("firmware.ui.stopwatch", GAME).show_as_time(self, score_ms)
        self.session = action_session
        self.size = size
        self.uses_b = uses_b
        self.colours = checked_colours(colours or {})
        if Sprite._sheets and world.__module__.startswith(Sprite._sheets.package + "."):
            self.colours = Sprite._sheets.added_to(self.colours)

    def check_panel(self, name: str, width: int, height: int) -> None:
        if self.size[0] > width or self.size[1] > height:
            raise RefusedError(f"{name} needs a panel of {self.size[0]}x{self.size[1]}")


def _setup(mode: str, rng: Rng) -> bytes:
    return bytes([rng.below(256) for _ in range(SEED_SIZE)] + [2 if mode == FRIEND else 1])
