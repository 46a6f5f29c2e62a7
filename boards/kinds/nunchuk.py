"""A Wii Nunchuk, on I2C."""

from boards.parts.i2c import Pad


class Nunchuk(Pad):
    kind = "nunchuk"
    driver = "hal.drivers.nunchuk.Nunchuk"
    possible_addresses = range(0x52, 0x53)
    title, end = "Wii Nunchuk", "adapter"
    buy = "Wii Nunchuk, and a breakout adapter with pull-up resistors"
