"""What the stand-ins for CircuitPython's modules share."""

import operator


class Pin:
    def __init__(self, machine, name):
        self.machine, self.name = machine, name
        self.owner = None
        self.grounded = False
        self.level = 0x8000  # As an analogue input.


class PinUser:
    def claim(self, pins):
        for pin in pins:
            if not isinstance(pin, Pin):
                raise TypeError("pin must be of type Pin")
            if pin.owner is not None:
                raise ValueError(f"{pin.name} in use")
            pin.owner = self
        self.pins = tuple(pins)
        self.machine = pins[0].machine

    def check(self):
        if self.pins[0].owner is not self:
            raise ValueError("Object has been deinitialized and can no longer be used.")

    def deinit(self):
        for pin in self.pins:
            if pin.owner is self:
                pin.owner = None


def within(value, lowest, highest):
    if not lowest <= operator.index(value) <= highest:
        raise ValueError(f"must be {lowest}-{highest}")
    return value
