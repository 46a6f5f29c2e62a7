"""A Wii Nunchuk or Classic pad, on I2C."""

from boards.parts.i2c import Pad


class Nunchuk(Pad):
    kind = "nunchuk"
    driver = "hal.drivers.nunchuk.Nunchuk"
    possible_addresses = range(0x52, 0x53)
    title, end = "Wii Nunchuk", "adapter"
    buy = "Wii Nunchuk or Classic pad, and a breakout adapter with pull-up resistors"
