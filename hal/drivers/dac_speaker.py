"""A speaker on an analogue output, as on a PyBadge, whose speaker's pin has no PWM."""

from __future__ import annotations

from array import array

from audiocore import RawSample
from audioio import AudioOut
from digitalio import DigitalInOut

from hal.buzzer import Buzzer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_SILENCE, _SWING = 0x8000, 0x3000
_SAMPLES = 16


class DacSpeaker(Buzzer):
    """Loops one period of a square wave, at the sample rate that gives the pitch."""

    def __init__(self, pin: Pin, enable: Pin | None) -> None:
        half = _SAMPLES // 2
        self._wave = RawSample(array("H", [_SILENCE + _SWING] * half + [_SILENCE - _SWING] * half))
        self._out = AudioOut(pin)
        self._hertz = 0
        self._amplifier = None if enable is None else DigitalInOut(enable)
        if self._amplifier:  # After the output has settled, so that it does not click.
            self._amplifier.switch_to_output(True)

    def tone(self, hertz: int) -> None:
        if hertz != self._hertz:
            self._hertz = hertz
            self._out.stop()
            if hertz:
                self._wave.sample_rate = hertz * _SAMPLES
                self._out.play(self._wave, loop=True)

    def deinit(self) -> None:
        if self._amplifier:
            self._amplifier.value = False
            self._amplifier.deinit()
        self._out.deinit()
