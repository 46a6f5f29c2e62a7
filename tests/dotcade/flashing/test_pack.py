"""`dotcade pack`. MicroPython reads its drive back, with the FAT code that CircuitPython has."""

import struct
import subprocess
from functools import partial

import pytest

from dotcade.flashing import uf2
from tests import needs
from tests.commands import output_of
from tests.dotcade.kit.games import write_game
from tests.profiles import own_profile

RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59
FLASH, MB, SECTOR = 0x10000000, 1 << 20, 4096
COPY_OUT = """
import os, sys, vfs
class Flash:
    data = open(sys.argv[1], "rb").read()
    def readblocks(self, block, buffer):
        buffer[:] = self.data[512 * block : 512 * block + len(buffer)]
    def ioctl(self, request, argument):
        return 512 if request == 5 else 0
drive, folders = vfs.VfsFat(Flash()), [""]
for folder in folders:
    os.mkdir(sys.argv[2] + folder)
    for name, kind, *_ in drive.ilistdir(folder or "/"):
        path = folder + "/" + name
        if kind == 0x4000:
            folders.append(path)
        else:
            with open(sys.argv[2] + path, "wb") as file:
                file.write(drive.open(path, "rb").read())
"""


@pytest.fixture
def circuitpython(tmp_path):
    def circuitpython(board_id="raspberry_pi_pico", family=RP2040, start=MB, version="9.2.8"):
        """What packing looks for in an image, which ends in the middle of a sector."""
        declared = b"\7\0CP" + struct.pack("<III", FLASH, start, 2 * MB - start) if start else b""
        program = declared + f"{board_id}\0Adafruit CircuitPython {version} on".encode()
        path = tmp_path / "cp.uf2"
        path.write_bytes(uf2.encode({FLASH: program.ljust(SECTOR + 256, b"\1")}, family))
        return path

    return circuitpython


@pytest.fixture
def out(tmp_path):
    return tmp_path / "console.uf2"


@pytest.fixture
def pack(out):
    return partial(output_of, "pack", "-o", out)


def profile_for(folder, board_id, family=RP2040):
    chip = "RP2040" if family == RP2040 else "RP2350"
    text = f'boards = ["{board_id}"]\nchip = "{chip}"'
    return own_profile(folder, "pico-ws2812-16", text).source


def drive_in(path, start=MB):
    image, drive = path.with_suffix(".img"), path.with_suffix("")
    image.write_bytes(uf2.read(path).run_from(FLASH + start))
    subprocess.run([needs.program("micropython"), "-c", COPY_OUT, image, drive], check=True)
    return drive


@pytest.mark.parametrize(
    ("board_id", "family", "start", "flash_size"),
    [
        ("raspberry_pi_pico", RP2040, 0x100000, 2 * MB),
        ("raspberry_pi_pico_w", RP2040, 0x181000, 2 * MB),
        ("raspberry_pi_pico2", RP2350, 0x100000, 4 * MB),
        ("raspberry_pi_pico2_w", RP2350, 0x181000, 4 * MB),
        ("another_board", RP2040, 0x100000, 2 * MB),
    ],
)
def test_each_board_gets_whole_sectors_and_keeps_its_saves(
    circuitpython, pack, out, tmp_path, monkeypatch, board_id, family, start, flash_size
):
    monkeypatch.setattr("dotcade.commands.pack.console_with_games", lambda *_, **__: {"a": b"1"})
    name = profile_for(tmp_path, board_id, family)
    given = circuitpython(board_id, family, start)
    assert "replaces everything on" in pack("--uf2", given, "--board", name)
    blocks = list(struct.iter_unpack("<8x6I480x", out.read_bytes()))
    for index, (flags, address, size, number, count, found) in enumerate(blocks):
        assert (flags, size, number, count, found) == (0x2000, 256, index, len(blocks), family)
        assert address % SECTOR == index * 256 % SECTOR
        assert not start - SECTOR <= address - FLASH < start
    assert len(blocks) * 256 % SECTOR == 0
    image = uf2.read(out)
    assert image.run_from(FLASH).rstrip(b"\xff") == uf2.read(given).run_from(FLASH)
    (sectors,) = struct.unpack_from("<H", image.run_from(FLASH + start), 19)
    assert start + 512 * sectors == flash_size


def test_flash_takes_the_packed_drive_for_its_own(circuitpython, pack, out, flash, monkeypatch):
    game = {"dotcade_games/__init__.py": b"", "dotcade_games/snake/game.py": b"hiss"}
    monkeypatch.setattr("dotcade.kit.added.files_for_drive", lambda *_: game)
    snake = write_game(out.with_name("snake"))  # As in test_flash.py, whose build this shares.
    pack("--uf2", circuitpython(), "--board", "pico-ws2812-32", "--add", snake)
    drive = drive_in(out)
    assert (drive / "dotcade_games/snake/game.mpy").exists()
    said = flash("--drive", drive)
    assert "pico-ws2812-32" in said and "game snake stays" in said and "up to date" in said


def test_a_packed_file_packs_to_the_same_file(circuitpython, pack, out, tmp_path):
    pack("--uf2", circuitpython())
    first = out.rename(tmp_path / "first.uf2")
    pack("--uf2", first)
    assert out.read_bytes() == first.read_bytes()


def test_it_does_not_tell_where_a_profile_is_kept(circuitpython, pack, out, tmp_path):
    mine = own_profile(tmp_path, "pico-hub75").source
    pack("--uf2", circuitpython("raspberry_pi_pico2", RP2350), "--board", mine, "--source")
    text = uf2.read(out).text
    assert '"mine.toml"' in text and tmp_path.name not in text


def test_unknown_bytecode_gets_source(circuitpython, pack, out):
    assert "so it gets source" in pack("--uf2", circuitpython(version="11.0.0"))
    assert (drive_in(out) / "firmware/model/rng.py").exists()


@pytest.mark.parametrize(
    ("made", "arguments", "said"),
    [
        ({}, ["--board", "matrixportal-s3"], "only an RP2040 or RP2350"),
        ({}, ["--board", "pico2-hub75-64"], "board/raspberry_pi_pico2/"),
        ({"board_id": "raspberry_pi_pico_w"}, [], "is not CircuitPython for pico-hub75"),
        ({"family": RP2350}, [], "is not CircuitPython for pico-hub75"),
        ({"version": "9.1.4"}, [], "is CircuitPython 9.1.4"),
        ({"start": 0x181000}, [], "cannot tell where"),
        ({}, ["-o", "console.zip"], "ends in .uf2"),
        ({}, ["-o", "cp.uf2"], "another name"),
        ({}, ["-o", "no/such.uf2"], "cannot be written"),
    ],
)
def test_refusals_write_nothing(circuitpython, pack, tmp_path, monkeypatch, made, arguments, said):
    monkeypatch.chdir(tmp_path)
    given = circuitpython(**made)
    before = given.read_bytes()
    assert said in pack("--uf2", given, *arguments, fails=True)
    assert list(tmp_path.iterdir()) == [given] and given.read_bytes() == before


def test_another_board_must_declare_its_drive(circuitpython, pack, tmp_path):
    given, name = circuitpython("another_board", start=0), profile_for(tmp_path, "another_board")
    assert "cannot tell where" in pack("--uf2", given, "--board", name, fails=True)


def test_without_circuitpython_it_names_the_download(pack):
    assert "circuitpython.org/board/raspberry_pi_pico/" in pack(fails=True)
