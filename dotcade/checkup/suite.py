"""What every implementation of a hal contract must do.

Plain asserts, no pytest and little memory, so that this same file runs on a board.
"""

from hal.buttons import EXTRA, RELEASED
from hal.buzzer import HIGHEST_HZ, LOWEST_HZ
from hal.clock import PERIOD, elapsed
from hal.display import PALETTE_SIZE
from hal.storage import APPENDING, CHEAP, ERASING, FRAGILE, SIZE

# Dim, since a real panel lights up with these. Some entries go black, and the last are all equal.
PALETTES = (
    [0x020103 * index for index in range(PALETTE_SIZE)],
    [0, 0x200000, 0x200000, 0x000001] * (PALETTE_SIZE // 4) + [0] * (PALETTE_SIZE % 4),
    [0] * PALETTE_SIZE,
)


def check_display(display):
    """Leaves the panel black, with a palette of its own."""
    assert display.width >= 8 and display.height >= 8 and display.mono in (False, True)
    assert 1 <= display.darkest <= 255
    for palette in PALETTES:
        display.set_palette(palette)
        _check_rectangles(display)
        _check_stamps(display)
    display.set_palette((0,))
    display.fill_rect(0, 0, display.width, display.height, 0)
    display.show()
    assert display.snapshot() == bytes(display.width * display.height)


def _shows(display, expected):
    at = 0
    for row in display.rows():
        if type(row) is not bytes or row != expected[at : at + display.width]:
            return False
        at += display.width
    return at == len(expected)


def _check_rectangles(display):
    width, height = display.width, display.height
    rectangles = [(0, 0, width, height), (0, 0, width, 1), (width - 1, 0, 1, height), (2, 4, 5, 3)]
    rectangles += [(0, height - 1, 1, 1), (width - 1, height - 1, 1, 1), (4, 5, 4, 3)]
    rectangles += [(n % 7, 1 + n // 7, 1, 1) for n in range(PALETTE_SIZE - len(rectangles))]
    expected = bytearray(width * height)
    for colour, (x, y, across, down) in enumerate(rectangles):
        display.fill_rect(x, y, across, down, colour)
        for start in range(y * width + x, (y + down) * width, width):
            expected[start : start + across] = bytes((colour,)) * across
    assert _shows(display, expected), "fill_rect painted the wrong pixels"
    display.show()
    assert display.snapshot() == expected, "show changed the picture"


def _check_stamps(display):
    width, height = display.width, display.height
    display.fill_rect(0, 0, width, height, 1)
    expected = bytearray(b"\x01" * (width * height))
    stamps = (
        (0, 0, b"\x01\x00\xff\xa5", 2),
        (1, 0, (0x8001, 0x1234) if height >= 16 else (0x81, 0x34), 0),
        (width - 2, height - 3, [7, 4], PALETTE_SIZE - 1),
        (5, 5, (), 3),
    )
    for x, y, columns, colour in stamps:
        display.stamp(x, y, columns, colour)
        for across, bits in enumerate(columns):
            for down in range(16):
                if bits >> down & 1:
                    expected[(y + down) * width + x + across] = colour
    picture = display.snapshot()
    assert type(picture) is bytes
    display.fill_rect(0, 0, 1, 1, 5)
    assert picture == expected, "stamp painted the wrong pixels, or the snapshot is not a copy"


def check_buzzer(buzzer, sounding=None):
    """`sounding()` gives the pitch being made, where that can be observed."""
    for hertz in (0, LOWEST_HZ, 440, 440, 0, 440, HIGHEST_HZ, 0, 0):
        buzzer.tone(hertz)
        if sounding:
            heard = sounding()
            assert abs(heard - hertz) * 100 <= hertz, f"{heard} Hz sounds, not {hertz}"


def check_buttons(buttons, move=None, fitted=EXTRA):
    """`move(button, down)` works one of the `fitted` buttons, where a program can do that."""
    buttons.scan()
    for _ in range(100):
        event = buttons.poll()
        if event is None:
            break
        assert 0 <= event & ~RELEASED <= EXTRA
    assert buttons.poll() is None, "events never end"
    assert buttons.click() is None
    assert buttons.held_at_start in (False, True)
    assert 0 <= buttons.waited_ms() < PERIOD
    if not move:
        return
    for button in range(fitted):
        move(button, True)
        assert buttons.poll() == button
        assert buttons.poll() is None, "a held button repeats"
        move(button, False)
        assert buttons.poll() == button + RELEASED
    for button, down in ((4, True), (0, True), (4, False), (0, False)):
        move(button, down)
    queued = [buttons.poll() for _ in range(5)]
    assert queued == [4, 0, 4 + RELEASED, RELEASED, None], f"unread events came as {queued}"


def check_clock(clock):
    for ms in (0, 1, 30):
        before = clock.now()
        clock.sleep(ms)
        after = clock.now()
        assert type(after) is int and 0 <= after < PERIOD
        # A board ticks 1024 times a second, and a busy computer may oversleep.
        assert ms - 2 <= elapsed(before, after) < 10_000


def check_storage(storage, room=SIZE):
    """Puts back what was stored. On a board, that takes five rewrites."""
    assert storage.kind in (CHEAP, APPENDING, ERASING, FRAGILE)
    part = bytes(range(256))
    starts = range(0, room, len(part))  # A worn heap has few blocks of the storage's size.
    with storage, storage:
        original = [storage.read(at, at + len(part)) for at in starts]
    assert type(original[0]) is bytes
    try:
        storage.replace([part for _ in starts])
        _check_holds(storage, *[part for _ in starts])
        storage.replace(storage.read(at + 1, at + 255) for at in starts)
        _check_holds(storage, *[part[1:255] for _ in starts])
        for data in (b"", b"\x00shorter\xff\r\n"):
            storage.replace([data])
            _check_holds(storage, data)
        if storage.kind == APPENDING:
            storage.append(len(data), b"+")
            storage.append(len(data) + 1, b"over a page" * 30)
            data += b"+" + b"over a page" * 30
            _check_holds(storage, data)
        try:
            storage.replace([part] * (SIZE // len(part)) + [b"!"])
        except ValueError:
            _check_holds(storage, data)
        else:
            raise AssertionError("more than SIZE bytes were accepted")
    finally:
        storage.replace(original)
    _check_holds(storage, *original)


def _check_holds(storage, *written):
    length = 0
    for part in written:
        assert storage.read(length, length + len(part)) == part, "other bytes came back"
        length += len(part)
    for at in range(length, SIZE, 256):
        rest = storage.read(at, min(at + 256, SIZE))
        assert not rest.strip(b"\xff\x00"), "old bytes follow the new"


def check_serial(serial, send=None, received=None):
    """`send(text)` and `received()` are the host's end, where there is one to work."""
    assert type(serial.read()) is str
    serial.write("")
    if not (send and received):
        return
    long_line = "0123456789" * 100
    send("one\n")
    send("two\n")
    assert serial.read() + serial.read() == "one\ntwo\n"
    assert serial.read() == ""
    serial.write(long_line + "\n")
    assert received().splitlines() == [long_line]


def check_line(line, send, received):
    """`send(data)` and `received()` are the other console's end, which takes what has come."""

    def gathered(read, size):
        data = b""
        for _ in range(2000):
            data += read().replace(b"\n", b"")  # A line may add line ends.
            if len(data) >= size:
                break
            line.clock.sleep(1)
        return data

    assert line.side in (0, 1)
    assert line.read().strip() == b""
    every_byte = bytes(range(256)).replace(b"\n", b"")[:250]
    send(every_byte)
    assert gathered(line.read, 250) == every_byte
    line.write(every_byte)
    assert gathered(received, 250) == every_byte
    send(b"x" * 1000)
    assert 0 < len(gathered(line.read, 1)) <= 256


def check_console(console):
    assert console.speed > 0
    check_display(console.display)
    check_buzzer(console.buzzer)
    check_buttons(console.buttons)
    check_clock(console.clock)
    check_storage(console.storage)
    check_serial(console.serial)
