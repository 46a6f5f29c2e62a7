"""displayio.Bitmap and bitmaptools, as strict about their arguments as CircuitPython's."""

from array import array

from tests.stand_ins.pins import within


class Bitmap(array):
    largest = 1 << 20  # The bytes of the heap's largest block.

    def __new__(cls, width, height, value_count):
        kind, in_a_word = ("B", 4) if value_count <= 256 else ("H", 2)
        stride = -(-within(width, 1, 32767) // in_a_word) * in_a_word
        if stride * height * 4 // in_a_word > cls.largest:
            raise MemoryError
        bitmap = super().__new__(cls, kind, [0] * (stride * height))
        bitmap.width, bitmap.height = width, height
        bitmap._stride, bitmap._values = stride, value_count
        return bitmap

    def __getitem__(self, at):
        return super().__getitem__(self._place(*at))

    def __setitem__(self, at, value):
        super().__setitem__(self._place(*at), within(value, 0, self._values - 1))

    def _place(self, x, y):
        return within(y, 0, self.height - 1) * self._stride + within(x, 0, self.width - 1)

    def fill(self, value):
        fill_region(self, 0, 0, self.width, self.height, value)


def fill_region(bitmap, x1, y1, x2, y2, value):
    for y in range(within(y1, 0, y2), within(y2, 0, bitmap.height)):
        for x in range(within(x1, 0, x2), within(x2, 0, bitmap.width)):
            bitmap[x, y] = value


def blit(bitmap, source, x, y, *, x1=0, y1=0, x2=None, y2=None, skip_source_index=None):
    x2 = source.width if x2 is None else within(x2, x1, source.width)
    y2 = source.height if y2 is None else within(y2, y1, source.height)
    for down in range(within(y, 0, bitmap.height), bitmap.height):
        for across in range(within(x, 0, bitmap.width), min(x + x2 - x1, bitmap.width)):
            at = within(x1, 0, x2) + across - x, within(y1, 0, source.height) + down - y
            if at[1] < y2 and source[at] != skip_source_index:
                bitmap[across, down] = source[at]


def arrayblit(bitmap, data, x1, y1, x2, y2, skip_index=None):
    values = iter(memoryview(data))
    for y in range(within(y1, 0, y2), within(y2, 0, bitmap.height)):
        for x in range(within(x1, 0, x2), within(x2, 0, bitmap.width)):
            if (value := next(values)) != skip_index:
                bitmap[x, y] = value


BITMAPTOOLS = {"arrayblit": arrayblit, "blit": blit, "fill_region": fill_region}
