"""The play screen of an action game, which takes the buttons as they are held."""

from __future__ import annotations

from firmware.action.world import PAD_BITS, PAD_MASK
from firmware.screens.play import PlayScreen
from firmware.shell.routes import ATTRACT, PAUSE, Route
from hal.buttons import SECOND_PAD, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.shell.stage import Stage

PAUSE_HOLD_MS = 1000
_PAUSE_BUTTONS = 1 << A | 1 << B
_BOTH_BS = 1 << B | 1 << SECOND_PAD + B
_TOGETHER_MS = 60  # Of two buttons that are pressed at once, one may be this late.


class ActionScreen(PlayScreen):
    _owed = 0  # Presses that came too soon after the last for a tick to lie between them.
    _pausing_ms = 0
    _withheld = _withheld_ms = 0  # Each B that may yet turn out to be a part of a pause.
    _touched = False  # Whether a button has been down since the console last seemed abandoned.

    def __init__(self, stage: Stage, *uses: Any) -> None:
        super().__init__(stage, *uses)
        game: Any = self.match.game
        view: Any = self.view
        view.stage, view.next_move = stage, self._next_move
        self._claimed = PAD_MASK if game.uses_b else PAD_MASK ^ 1 << B
        _, pause, _, own_b = self.canvas.button_names
        self._how_to_pause = "pause_keys" if pause == own_b else "pause_key"
        if game.uses_b and not self.match.rules.result:
            stage.tell(self._how_to_pause)

    def update(self, ms: int) -> Route | None:
        keys = self._keys
        keys.claimed = self._claimed
        if keys.down or keys.struck:
            self._touched = True
        if self.stage.notice == self._how_to_pause:  # The game waits until it is read or skipped.
            if keys.struck:
                self.stage.tell(None)
            self._tick_ms = max(self._tick_ms, ms + 1)
        if self.match.rules.result and keys.struck:
            keys.struck, self._fired_ms = 0, self._ending_ms
        first, second = keys.down & PAD_MASK, keys.down >> SECOND_PAD & PAD_MASK
        if keys.struck & _BOTH_BS or self._withheld:
            self._withhold_b(first, second, ms)
        asked = first == _PAUSE_BUTTONS or second == _PAUSE_BUTTONS
        self._pausing_ms = self._pausing_ms + ms if asked else 0
        if self._pausing_ms >= PAUSE_HOLD_MS:
            return self.press(B)
        route = super().update(ms)
        self.due_ms = PlayScreen.due_ms if self.match.rules.result else self._tick_ms
        return route

    def _withhold_b(self, first: int, second: int, ms: int) -> None:
        """The game hears of B once it is let go, or is clearly not one of the two that pause."""
        keys = self._keys
        self._withheld_ms = self._withheld_ms + ms if self._withheld else 0
        late_a = (self._withheld_ms < _TOGETHER_MS) << A
        pausing = (first | late_a == _PAUSE_BUTTONS) << B
        pausing |= (second | late_a == _PAUSE_BUTTONS) << SECOND_PAD + B
        struck = keys.struck | self._withheld
        self._withheld = struck & pausing
        keys.struck = struck & ~pausing

    def press(self, button: int) -> Route | None:
        """Only B, unless the game has claimed it, and the extra button come here."""
        return super().press(B) if button >= B else None

    def leave(self) -> None:
        super().leave()
        self.view.scene = None  # type: ignore[attr-defined]
        self._keys.claimed = self._keys.struck = self._owed = self._pausing_ms = self._withheld = 0
        if self.stage.notice == self._how_to_pause:
            self.stage.tell(None)

    def abandon(self) -> Route | None:
        """The shell sees none of the buttons that the game has claimed."""
        touched, self._touched = self._touched, False
        return None if touched else Route(ATTRACT if self.stage.has_idle_game else PAUSE)

    def _next_move(self) -> int:
        """A tap between two ticks counts as down for one, and a second tap waits for its turn."""
        keys, rules = self._keys, self.view.rules
        struck, keys.struck = self._bits_of(keys.struck) | self._owed, 0
        last: int = rules.last_move()
        self._owed = struck & last
        return (self._bits_of(keys.down & ~self._withheld) | struck) & ~self._owed

    def _bits_of(self, buttons: int) -> int:
        """In a game for one, either pad will do."""
        first, second = buttons & self._claimed, buttons >> SECOND_PAD & self._claimed
        return first | second << PAD_BITS * (len(self.view.rules.pads) - 1)


SCREEN = ActionScreen
