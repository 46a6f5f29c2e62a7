"""Makes firmware/ui/pictures.bin from pictures.txt, so that a board has no art to parse."""

from collections.abc import Iterator

from dotcade import ROOT
from firmware.ui import colours
from firmware.ui.pictures import PAGES, SIZE, tag_of

SOURCE = ROOT / "firmware" / "ui" / "pictures.txt"


def read_art(text: str) -> Iterator[tuple[str, bytes]]:
    """Each key with its picture: seven columns of bits, and then a colour."""
    for block in text.split("\n\n")[2:]:
        names, inks, *rows = (line.split() for line in block.strip().splitlines())
        for keys, ink, *art in zip(names, inks, *rows, strict=True):
            if [len(row) for row in art] != [SIZE] * SIZE:
                raise ValueError(f"the picture of {keys} is not {SIZE} by {SIZE}")
            columns = [sum((row[x] == "#") << y for y, row in enumerate(art)) for x in range(SIZE)]
            for key in keys.split(","):
                yield key, bytes([*columns, getattr(colours, ink.upper())])


def table() -> bytes:
    """As firmware.ui.pictures reads it."""
    pages = [b""] * PAGES
    for key, picture in read_art(SOURCE.read_text("utf-8")):
        tag = tag_of(key)
        if tag in pages[tag[0] % PAGES]:
            raise ValueError(f"{key} has a picture already, or shares its tag with another key")
        pages[tag[0] % PAGES] += tag + picture
    return b"".join(bytes([len(page)]) + page for page in pages)


if __name__ == "__main__":
    SOURCE.with_suffix(".bin").write_bytes(table())
