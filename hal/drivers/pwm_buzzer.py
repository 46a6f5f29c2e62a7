"""A passive piezo on a PWM pin, on CircuitPython or through Blinka."""

from __future__ import annotations

from pwmio import PWMOut

from hal.buzzer import Buzzer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class PwmBuzzer(Buzzer):
    def __init__(self, pin: Pin) -> None:
        self._pwm = PWMOut(pin, duty_cycle=0, frequency=440, variable_frequency=True)

    def tone(self, hertz: int) -> None:
        if hertz:  # A frequency of 0 is an error; silence is a duty cycle of 0.
            self._pwm.frequency = hertz
        self._pwm.duty_cycle = 0x8000 if hertz else 0

    def deinit(self) -> None:
        self.tone(0)
        self._pwm.deinit()
