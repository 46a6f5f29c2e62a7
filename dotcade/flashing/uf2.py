"""UF2, the format that bootloaders take: blocks of 512 bytes that each say where they belong."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from boards.catalogue import CHIPS
from dotcade.errors import UserError
from dotcade.flashing.drives import is_too_old, version_in

MAX_BYTES = 32 << 20
# Magic, flags, address, the payload's size, the block's number, the count, family, payload, magic.
_BLOCK = struct.Struct("<8s6I476sI")
_MAGIC = (b"UF2\nWQ]\x9e", 0x0AB16F30)
_HAS_FAMILY = 0x2000
_PAGE = 256  # The payload that every bootloader takes.


@dataclass(frozen=True)
class Uf2:
    path: Path
    data: bytes
    family: int | None  # The kind of chip, if it says.
    pieces: dict[int, bytes]  # By address.

    @property
    def text(self) -> str:
        return b"".join(self.pieces.values()).decode("latin-1")

    def run_from(self, address: int) -> bytes:
        """The bytes from there to the first gap."""
        run = bytearray()
        while piece := self.pieces.get(address + len(run)):
            run += piece
        return bytes(run)

    def check_circuitpython(self, cure: str) -> None:
        text = self.text
        version = version_in(text)
        chips = [chip for chip in CHIPS.values() if chip.uf2_family == self.family]
        if version and is_too_old(version, chips):
            raise UserError(f"{self.path} is CircuitPython {version}; {cure}")
        if "MicroPython" in text and "CircuitPython" not in text:
            raise UserError(f"{self.path} is MicroPython; {cure}")


def read(path: Path) -> Uf2:
    """A bootloader ignores a damaged image without a word."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    blocks = [] if len(data) % _BLOCK.size else list(_BLOCK.iter_unpack(data))
    if not blocks or any((block[0], block[-1]) != _MAGIC for block in blocks):
        raise UserError(f"{path} is not a whole UF2 file; download it again")
    _, flags, _, _, number, count, family, _, _ = blocks[-1]
    # An image for an RP2350 may begin with a block of another family.
    own = [block for block in blocks if block[6] == family]
    if number != count - 1 or len(own) < count:
        raise UserError(f"{path} is cut short; download it again")
    pieces = {address: payload[:size] for _, _, address, size, *_, payload, _ in own}
    return Uf2(path, data, family if flags & _HAS_FAMILY else None, pieces)


def encode(runs: Mapping[int, bytes], family: int) -> bytes:
    """Each run of bytes goes to its address, and is a whole number of pages."""
    pages = [
        (address + at, run[at : at + _PAGE])
        for address, run in sorted(runs.items())
        for at in range(0, len(run), _PAGE)
    ]
    first, last = _MAGIC
    return b"".join(
        _BLOCK.pack(first, _HAS_FAMILY, address, _PAGE, number, len(pages), family, page, last)
        for number, (address, page) in enumerate(pages)
    )
