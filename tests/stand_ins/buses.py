"""CircuitPython's busio, with the parts of tests.stand_ins.chips at its far end."""

from errno import ENODEV, ETIMEDOUT

from tests.stand_ins.pins import PinUser

_ESP32_PATIENCE_US = 2000  # With a part that holds the clock.


class _Bus(PinUser):
    locked = False

    def try_lock(self):
        self.check()
        was, self.locked = self.locked, True
        return not was

    def check_lock(self):
        self.check()
        if not self.locked:
            raise RuntimeError("Function requires lock")


class I2C(_Bus):
    def __init__(self, scl, sda, *, frequency=100_000):
        if not scl.machine.i2c:  # The resistors are on the parts.
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        self.claim([scl, sda])
        self._on_esp32 = self.machine.board.chip.name.startswith("ESP32")
        self._busy_until = {}

    def deinit(self):
        self.machine.leaked_mutexes += self._on_esp32  # As up to 10.0.3.
        super().deinit()

    def writeto(self, address, data):
        busy_us = self._part(address).write(bytes(data)) or 0
        self._busy_until[address] = self.machine.us + busy_us

    def readfrom_into(self, address, into):
        into[:] = self._part(address).read(len(into))

    def _part(self, address):
        self.check_lock()
        if not self.machine.i2c:
            self.machine.advance(1000)
            raise OSError(ETIMEDOUT, "ETIMEDOUT")
        if address not in self.machine.i2c:
            raise OSError(ENODEV, "No such device")
        held_us = self._busy_until.get(address, 0) - self.machine.us
        if self._on_esp32 and held_us > _ESP32_PATIENCE_US:
            raise OSError(ETIMEDOUT, "ETIMEDOUT")
        return self.machine.i2c[address]


class SPI(_Bus):
    def __init__(self, clock, MOSI=None):  # noqa: N803
        self.claim([clock, MOSI])

    def configure(self, *, baudrate=100_000, polarity=0, phase=0):
        self.check_lock()
        assert baudrate <= 10_000_000 and polarity == phase == 0

    def write(self, data):
        self.check_lock()
        if self.machine.spi:
            self.machine.spi(bytes(data))


class UART(PinUser):
    def __init__(self, tx, rx, *, baudrate=9600, timeout=1, receiver_buffer_size=64):
        assert timeout == 0, "a read would block"
        self.claim([tx, rx])
        self._room = receiver_buffer_size
        self._arrived = self._sent = b""

    def arrive(self, data):
        self._arrived = (self._arrived + data)[: self._room]

    def take_sent(self):
        sent, self._sent = self._sent, b""
        return sent

    @property
    def in_waiting(self):
        self.check()
        return len(self._arrived)

    def read(self, size):
        self.check()
        data, self._arrived = self._arrived[:size], self._arrived[size:]
        return data or None

    def write(self, data):
        self.check()
        self._sent += bytes(data)
