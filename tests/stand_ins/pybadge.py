"""What a PyBadge has built in: a screen behind displayio, a speaker on a DAC, and shifted keys."""

from tests.stand_ins.bitmaps import Bitmap
from tests.stand_ins.pins import PinUser, within


class TileGrid(list):
    def __init__(self, bitmap, *, pixel_shader, width, height, tile_width, tile_height, x, y):
        super().__init__([0] * (width * height))
        assert bitmap.width % tile_width == 0 and bitmap.height == tile_height == tile_width
        self._bitmap, self._colours, self._pitch = bitmap, pixel_shader, tile_width
        self._size, self._corner = (width, height), (x, y)

    def __setitem__(self, at, tile):
        super().__setitem__(at, within(tile, 0, self._bitmap.width // self._pitch - 1))

    def frozen(self):
        """A function that gives the colour of a screen pixel, as things now stand."""
        tiles, colours = list(self), list(self._colours)

        def colour_at(x, y):
            column, x = divmod(x - self._corner[0], self._pitch)
            row, y = divmod(y - self._corner[1], self._pitch)
            if not (0 <= column < self._size[0] and 0 <= row < self._size[1]):
                return 0
            tile = tiles[row * self._size[0] + column]
            return colours[self._bitmap[tile * self._pitch + x, y]]

        return colour_at


DISPLAYIO = {"Bitmap": Bitmap, "Group": list, "Palette": lambda n: [0] * n, "TileGrid": TileGrid}


class Screen:
    width, height = 160, 128
    auto_refresh = True
    root_group = ()

    def refresh(self):
        assert not self.auto_refresh
        self.colour_at = self.root_group[0].frozen() if self.root_group else lambda x, y: 0


class RawSample:
    def __init__(self, buffer):
        assert buffer.typecode in "hHbB"
        self.buffer, self.sample_rate = buffer, 8000


class AudioOut(PinUser):
    def __init__(self, pin):
        if pin.name not in pin.machine.board.dac:
            raise ValueError("Invalid left_channel pin")
        self.claim([pin])
        self._hertz = 0

    def play(self, sample, *, loop=False):
        self.check()
        wave = list(sample.buffer)
        rises = sum(before < after for before, after in zip(wave, wave[1:] + wave[:1], strict=True))
        self._hertz = loop * rises * within(sample.sample_rate, 1, 1_000_000) / len(wave)

    def stop(self):
        self.check()
        self._hertz = 0

    def sounding(self):
        return self._hertz


class ShiftRegister:
    """A 74HC165. `KEYS` are in the order in which Adafruit's pybadger library reads them."""

    KEYS = ("b", "a", "start", "select", "right", "down", "up", "left")

    def __init__(self, machine):
        self._machine = machine
        self.events = None
        self.inputs = {"BUTTON_LATCH": self._latch, "BUTTON_CLOCK": self._clock}
        self._down, self._bits = set(), []
        self._shifting = self._clock_high = False

    output = property(lambda self: self._bits[0] if self._bits else False)

    def press(self, key, down):
        (self._down.add if down else self._down.discard)(key)
        if self.events:
            self.events.record(self.KEYS.index(key), down, self._machine.ms)

    def _latch(self, high):
        if not (high and self._shifting):
            self._bits = [key in self._down for key in self.KEYS]
        self._shifting = high

    def _clock(self, high):
        if high and not self._clock_high and self._shifting:
            del self._bits[:1]
        self._clock_high = high
