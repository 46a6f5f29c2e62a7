"""Adafruit's Mini Gamepad, on I2C."""

from boards.parts.i2c import Pad


class MiniGamepad(Pad):
    kind = "mini-gamepad"
    driver = "hal.drivers.mini_gamepad.MiniGamepad"
    possible_addresses = range(0x50, 0x54)
    title, end = "Mini Gamepad", "gamepad"
    buy = "Adafruit Mini I2C Gamepad (5743)"
