"""What the chip's memories hold at power-on, from the two files that the user brings."""

import re
from collections.abc import Mapping
from pathlib import Path

from boards.catalogue import BOARDS
from dotcade.errors import UserError
from dotcade.fat import drive_image
from dotcade.flashing import uf2
from dotcade.flashing.drives import download_page, version_in

BOARD_ID = "raspberry_pi_pico"
GET_UF2 = (
    f"get CircuitPython {BOARDS[BOARD_ID].chip.oldest} or later from {download_page(BOARD_ID)}"
)
GET_BOOTROM = "get demo/bootrom.ts from https://github.com/wokwi/rp2040js"

FLASH_BYTES = 2 << 20
NVM = slice(0xFF000, 0x100000)
NVM_BYTES = NVM.stop - NVM.start
_DRIVE_START = NVM.stop
_FLASH_ADDRESS = 0x10000000
_ROM_BYTES = 16 << 10
_ROM_MAGIC = b"Mu\x01"
_LONGEST_LISTING = 1 << 20
_RP2040_FAMILY = 0xE48BFF56


def read_bootrom(path: Path | None) -> bytes:
    """From rp2040js's listing of 32-bit words, or from a binary dump."""
    with _given(path, "--bootrom", GET_BOOTROM).open("rb") as file:
        data = file.read(_LONGEST_LISTING)
    if len(data) != _ROM_BYTES:
        words = re.findall(rb"0x[0-9a-fA-F]{8}", data)
        data = b"".join(int(word, 16).to_bytes(4, "little") for word in words)
    if len(data) != _ROM_BYTES or not data.startswith(_ROM_MAGIC, 0x10):
        raise UserError(f"{path} is not an RP2040's boot ROM; {GET_BOOTROM}, as a raw file")
    return data


def read_flash(path: Path | None) -> bytearray:
    """The flash of a new Pico onto which that UF2 file was dragged."""
    image = uf2.read(_given(path, "--uf2", GET_UF2))
    image.check_circuitpython(GET_UF2)
    flash = bytearray(b"\xff" * FLASH_BYTES)
    for address, piece in image.pieces.items():
        at = address - _FLASH_ADDRESS
        if image.family != _RP2040_FAMILY or not 0 <= at <= FLASH_BYTES - len(piece):
            raise UserError(f"{path} is not for a first Raspberry Pi Pico; {GET_UF2}")
        flash[at : at + len(piece)] = piece
    if not version_of(flash) or not re.search(BOARD_ID.encode() + rb"\W", flash[: NVM.start]):
        raise UserError(f"{path} is not CircuitPython for a plain Raspberry Pi Pico; {GET_UF2}")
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


def _given(path: Path | None, option: str, cure: str) -> Path:
    if path is None:
        raise UserError(f"the emulated Pico needs {option} FILE; {cure}")
    if not path.is_file():
        raise UserError(f"there is no file {path}; {cure}")
    return path
