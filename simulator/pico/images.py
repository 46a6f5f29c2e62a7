"""What the chip's memories hold at power-on, from the two files that the user brings."""

import re
import struct
from collections.abc import Mapping
from pathlib import Path

from dotcade.errors import UserError
from dotcade.fat import drive_image
from dotcade.flashing.drives import OLDEST, download_page, is_too_old, version_in

BOARD_ID = "raspberry_pi_pico"
GET_UF2 = f"get CircuitPython {OLDEST} or later from {download_page(BOARD_ID)}"
GET_BOOTROM = "get demo/bootrom.ts from https://github.com/wokwi/rp2040js"

FLASH_BYTES = 2 << 20
NVM = slice(0xFF000, 0x100000)
NVM_BYTES = NVM.stop - NVM.start
_DRIVE_START = NVM.stop
_FLASH_ADDRESS = 0x10000000
_ROM_BYTES = 16 << 10
_ROM_MAGIC = b"Mu\x01"
_LARGEST_FILE = 8 << 20
_RP2040_FAMILY = 0xE48BFF56
# Magic, address, the payload's size, the block's number, the count, family, payload.
_UF2_BLOCK = struct.Struct("<8s4xIIIII476s4x")
_UF2_MAGIC = b"UF2\nWQ]\x9e"


def read_bootrom(path: Path | None) -> bytes:
    """From rp2040js's listing of 32-bit words, or from a binary dump."""
    data = _read(path, "--bootrom", GET_BOOTROM)
    if len(data) != _ROM_BYTES:
        words = re.findall(rb"0x[0-9a-fA-F]{8}", data)
        data = b"".join(int(word, 16).to_bytes(4, "little") for word in words)
    if len(data) != _ROM_BYTES or not data.startswith(_ROM_MAGIC, 0x10):
        raise UserError(f"{path} is not an RP2040's boot ROM; {GET_BOOTROM}, as a raw file")
    return data


def read_flash(path: Path | None) -> bytearray:
    """The flash of a new Pico onto which that UF2 file was dragged."""
    data = _read(path, "--uf2", GET_UF2)
    blocks = [] if len(data) % _UF2_BLOCK.size else list(_UF2_BLOCK.iter_unpack(data))
    if not blocks or any(block[0] != _UF2_MAGIC for block in blocks):
        raise UserError(f"{path} is not a whole UF2 file; {GET_UF2}")
    flash = bytearray(b"\xff" * FLASH_BYTES)
    for _, address, size, _, count, family, payload in blocks:
        at, payload = address - _FLASH_ADDRESS, payload[:size]
        if family != _RP2040_FAMILY or not 0 <= at <= FLASH_BYTES - len(payload):
            raise UserError(f"{path} is not for a first Raspberry Pi Pico; {GET_UF2}")
        if count > len(blocks):
            raise UserError(f"{path} is cut short; {GET_UF2}")
        flash[at : at + len(payload)] = payload
    version = version_of(flash)
    if not version:
        raise UserError(f"{path} is not CircuitPython for a Raspberry Pi Pico; {GET_UF2}")
    if is_too_old(version):
        raise UserError(f"{path} is CircuitPython {version}; {GET_UF2}")
    if not re.search(BOARD_ID.encode() + rb"\W", flash[: NVM.start]):
        raise UserError(f"{path} is CircuitPython for another board; {GET_UF2}")
    return flash


def version_of(flash: bytearray) -> str:
    return version_in(flash[: NVM.start].decode("latin-1")) or ""


def has_drive(flash: bytearray) -> bool:
    return flash.startswith(b"\x55\xaa", _DRIVE_START + 510)


def put_drive(flash: bytearray, files: Mapping[str, bytes]) -> None:
    image = drive_image(files, FLASH_BYTES - _DRIVE_START)
    flash[_DRIVE_START : _DRIVE_START + len(image)] = image


def put_nvm(flash: bytearray, nvm: bytes) -> None:
    if len(nvm) > NVM_BYTES:
        raise UserError(f"a Pico's nvm holds {NVM_BYTES} bytes, and the one given has more")
    flash[NVM] = nvm.ljust(NVM_BYTES, b"\xff")


def _read(path: Path | None, option: str, cure: str) -> bytes:
    if path is None:
        raise UserError(f"the emulated Pico needs {option} FILE; {cure}")
    try:
        with path.open("rb") as file:
            return file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}; {cure}") from None
