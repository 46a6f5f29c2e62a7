"""The buzzer's voice: a square wave, as 16-bit mono samples."""

from array import array

RATE = 48_000
PER_MS = RATE // 1000
_PEAK = 3600
_RAMP = 2 * PER_MS  # Starting or stopping any faster is heard as a click.


class SquareWave:
    """Its phase runs on from one note into the next."""

    def __init__(self) -> None:
        self._phase = 0.0
        self._step = 0.0
        self._gain = 0

    def render(self, hertz: int, ms: int) -> "array[int]":
        """The next `ms` of sound. 0 Hz is silence."""
        samples = array("h", bytes(2 * PER_MS * ms))
        step = self._step = hertz / RATE or self._step
        phase, gain = self._phase, self._gain
        for index in range(len(samples) if hertz else min(gain, len(samples))):
            gain = min(gain + 1, _RAMP) if hertz else gain - 1
            phase = (phase + step) % 1
            # Each edge is rounded over two samples. Sharp ones would fall between samples, and
            # add whistles that a real buzzer lacks.
            half = phase % 0.5
            edge = min(half, 0.5 - half) / step
            level = 1 if edge >= 1 else edge * (2 - edge)
            samples[index] = int((level if phase < 0.5 else -level) * gain * _PEAK / _RAMP)
        self._phase, self._gain = phase, gain
        return samples
