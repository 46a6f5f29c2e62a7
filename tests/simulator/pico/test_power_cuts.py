"""The saves under real CircuitPython: pytest THIS_FILE --uf2 FILE --bootrom FILE."""

from itertools import pairwise

import pytest

from boards.profile import load_profile
from dotcade.flashing import running
from dotcade.flashing.image import drive_files
from dotcade.link import connect
from firmware.saves.log import BLANK
from firmware.saves.parser import parse
from firmware.saves.store import CAPACITY, Store
from hal.buttons import DOWN, LEFT, RIGHT, UP, A
from hal.drivers.saves_file import FIRST, MARK, SECTOR, STRIDE
from hal.virtual import MemoryStorage
from simulator.pico import EmulatedPico, images

PROFILE = load_profile("pico-ws2812-16")  # A scanned panel would cost the emulator more.
DRIVE = slice(images.NVM.stop, images.FLASH_BYTES)
WRITES = """
import os, time
from boards import boot
time.sleep(0.2)
storage = boot.build_console().storage
def copy(source, name, filler=None):
    with open(source, "rb") as old, open(name, "wb") as new:
        while data := old.read(4096):
            new.write(data)
            if filler:
                with open(filler, "ab") as other:
                    other.write(data)
"""


@pytest.fixture
def pico(pico_images):
    def make(source=None, **options):
        program = source and {"code.py": (WRITES + source).encode()}
        drive = source and drive_files(PROFILE, compiled=True, keep=[WRITES, source]) | program
        return EmulatedPico(*pico_images, PROFILE, drive, **options)

    return make


def values(pico):
    return parse(pico.nvm().rstrip(BLANK))[0]


def starts(pico):
    """As far as the logo, which follows any mending of the saves."""
    for ms in (1400, *[100] * 10):
        pico.wait(ms)
        if pico.picture().getbbox():
            return True
    return False


def play(board):
    """Gomoku on full saves, and a restart. Yields after each change."""
    with board.lasting_script(1) as target:
        target.start("gomoku", "friend")
        yield
        for _ in range(9):
            target.press(UP)
        for move in range(48):
            for button in [(RIGHT, LEFT)[move // 8 % 2]] if move % 8 else [DOWN, DOWN]:
                target.press(button)
            target.press(A)
            target.settle()
            yield
    board.restart()
    yield


def test_a_cut_in_any_operation_on_the_flash_loses_nothing(pico):
    full = Store(MemoryStorage())
    full.put("slot:1", bytes(range(250)) * 4)
    full.put("slot:2", b"x" * (CAPACITY - full.size() - 130))
    with pico(nvm=full.lock.read() + b"\1", top_speed=None) as pico:  # As after a cut append.
        pico.wait(3500)
        with connect(pico.port) as board:
            pico.record_flash()
            stages = [(0, values(pico))]
            stages += [(len(pico.flash_operations()), values(pico)) for _ in play(board)]
        operations = pico.flash_operations()
        assert sum(op.erases for op in operations if op.address == images.NVM.start) >= 2
        file = DRIVE.start + pico.flash(DRIVE).rindex(MARK.ljust(SECTOR, b"\0"))
        for address, size, _ in operations:
            inside = file + SECTOR <= address <= file + FIRST + 2 * STRIDE - size
            assert inside or address < DRIVE.start, "a cut there would damage the drive"
        cuts = 0
        for (first, before), (last, after) in pairwise(stages):
            for index in range(first, last):
                ways = [(0.5, False), (0.02, True), (1, False)]
                for way in ways if operations[index].size > 256 else [ways[index % 2]]:
                    pico.cut_during(index, *way)
                    assert starts(pico)
                    assert values(pico) in (before, after), (index, way)
                    cuts += 1
        print(f"{cuts} cuts in {len(operations)} operations")


@pytest.mark.parametrize(
    "mishap",
    [
        'os.remove("dotcade.sav"); copy("boot.py", "mine.txt")',
        'copy("dotcade.sav", "a"); os.remove("dotcade.sav"); os.rename("a", "dotcade.sav")',
    ],
    ids=["deleted", "replaced"],
)
def test_a_file_that_is_taken_away_is_neither_written_nor_closed(pico, mishap):
    source = f"""
storage.replace([b"one"])
{mishap}
print("changed")
time.sleep(0.2)
storage.replace([b"two"])
print("ending")
time.sleep(0.2)
"""
    with pico(source, running=False, top_speed=None) as pico:
        assert pico.wait_for("changed"), pico.printed()
        drive = pico.flash(DRIVE)
        assert pico.wait_for("ending")
        pico.wait(700)
        assert pico.flash(DRIVE) == drive and pico.nvm().startswith(b"two")


def test_a_file_in_pieces_is_left_alone_and_flashing_can_tell(pico):
    source = """
copy("dotcade.sav", "dotcade.1", "filler")
os.rename("dotcade.sav", "dotcade.2")
os.rename("dotcade.1", "dotcade.sav")
storage.replace([b"one"])
print("opened:", storage.writer)
"""
    with pico(source) as pico:
        assert pico.wait_for("opened: None"), pico.printed()
        with pytest.raises(running.NotStartedError), running.stopped(pico.port, True) as repl:
            found = [repl.is_in_one_piece(name) for name in ("dotcade.sav", "dotcade.2", "gone")]
        assert found == [False, True, None]
