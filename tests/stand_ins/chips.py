"""The parts at the far end of a bus. Each keeps what it was sent, in `heard`.

`write` may answer with the microseconds for which the part would hold the next transfer up.
"""


class Max7219Chain:
    def __init__(self, count):
        # As after a fault: showing its lamp test, and decoding digits. The nearest chip is first.
        self.chips = [dict.fromkeys((*range(1, 13), 15), 0xFF) for _ in range(count)]
        self.heard = []
        self._shifted = b""

    def write(self, data):
        self._shifted += data

    def select(self, high):
        if high and self._shifted:
            message, self._shifted = self._shifted, b""
            assert len(message) == 2 * len(self.chips)
            self.heard.append(message)
            for chip, register, value in zip(
                self.chips[::-1], message[::2], message[1::2], strict=True
            ):
                chip[register] = value


class Ht16k33Chip:
    def __init__(self):
        self.ram = bytearray(b"\xa5" * 16)
        self.settings = {}  # The low half of the last command, by its high half.
        self.heard = []

    def write(self, data):
        self.heard.append(data)
        if len(data) > 1:
            self.ram[data[0] : data[0] + len(data) - 1] = data[1:]
        elif data:
            self.settings[data[0] >> 4] = data[0] & 15


class Seesaw:
    """The Mini Gamepad, after Adafruit_seesawPeripheral: an answer is made when asked for."""

    A, B, X, Y, SELECT, START = 5, 1, 6, 2, 0, 16
    SETTING_PINS_US = 4000  # A guess, which would explain the time-outs reported on an ESP32-S3.

    def __init__(self):
        self.x = self.y = 512
        self.heard = []
        self._down = self._pulled = self._watched = self._changes = 0
        self._register, self._answer = b"", 0

    def press(self, pin, down):
        self._down = self._down & ~(1 << pin) | down << pin
        self._changes |= self._watched & 1 << pin

    def note_late(self, pin):
        """The chip looks for changes every 3 ms, so it may note one that has just been read."""
        self._changes |= 1 << pin

    def write(self, data):
        self.heard.append(data)
        self._register, pins = data[:2], int.from_bytes(data[2:])
        if self._register == b"\x01\x03":
            self._pulled &= ~pins
        elif self._register == b"\x01\x0b":
            self._pulled |= pins
        elif self._register == b"\x01\x08":
            self._changes |= pins & ~self._watched  # It last knew them as low.
            self._watched |= pins
        self._answer = {
            b"\x00\x01": 0x86,
            b"\x00\x02": 5743 << 16,
            b"\x01\x04": self._pulled & ~self._down,  # A pin with no pull-up drifts low.
            b"\x09\x15": self.x,
            b"\x09\x16": self.y,
        }.get(self._register, 0)
        return self.SETTING_PINS_US if pins else 0

    def read(self, count):
        answer = self._changes if self._register == b"\x01\x0a" else self._answer
        if self._register in (b"\x01\x04", b"\x01\x0a"):
            self._changes = 0
        return answer.to_bytes(count)


class NunchukChip:
    identity = bytes((0, 0, 0xA4, 0x20, 0, 0))

    def __init__(self):
        self.x = self.y = 128
        self.c = self.z = False
        self.heard = []
        self._answer = b""

    def write(self, data):
        self.heard.append(data)
        if {b"\xf0\x55", b"\xfb\x00"} <= set(self.heard):
            self._answer = {b"\x00": self.sample(), b"\xfa": self.identity}.get(data, b"")

    def sample(self):
        keys = 0b1010_0000 | (not self.c) << 1 | (not self.z)
        return bytes((self.x, self.y, 130, 125, 179, keys))

    def read(self, count):
        answer, self._answer = self._answer, b""
        return answer.ljust(count, b"\xff")[:count]


class ClassicChip(NunchukChip):
    """In format 1 its sticks are packed into four bytes, and in format 3 they have six."""

    KEYS = "right down l select home start r - zl b y a x zr left up"  # From the top bit down.

    def __init__(self, sends, says):
        super().__init__()
        self.identity = bytes((1, 0, 0xA4, 0x20, says, 1))
        self._sends, self.down = sends, set()

    def sample(self):
        bits = "".join("0" if key in self.down else "1" for key in self.KEYS.split())
        keys = int(bits, 2).to_bytes(2)
        if self._sends == 3:
            return bytes((self.x, 130, self.y, 126, 0, 0)) + keys
        return bytes((0x40 | self.x >> 2, 0xC0 | self.y >> 2, 0x8F, 0)) + keys + bytes(2)


class Idle:
    """Answers at any address, and is never touched."""

    def write(self, data):
        pass

    def read(self, count):
        return b"\xff" * count
