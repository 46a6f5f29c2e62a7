"""An analogue thumb stick, as the four arrows."""

from __future__ import annotations

from analogio import AnalogIn

from hal.drivers.sampled import SampledButtons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from hal.clock import Clock


class Stick(SampledButtons):
    """A low voltage is left or up, unless that axis is inverted."""

    def __init__(self, x: Pin, y: Pin, invert_x: bool, invert_y: bool, clock: Clock) -> None:
        self._x, self._y = AnalogIn(x), AnalogIn(y)
        self._x_sign = -1 if invert_x else 1
        self._y_sign = -1 if invert_y else 1
        super().__init__(clock)

    def sample(self) -> int:
        x, y = (self._x.value >> 8) - 128, (self._y.value >> 8) - 128
        return self.leaning(x * self._x_sign, y * self._y_sign)

    def deinit(self) -> None:
        self._x.deinit()
        self._y.deinit()
