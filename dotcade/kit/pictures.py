"""Converts the PNG files that a game names, and writes them into its code: a board reads no PNG."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from PIL import Image, ImageSequence

from firmware.action.inks import MOST_COLOURS
from firmware.action.sheets import FIRST_CODE, FREE_COLOURS, nearest
from firmware.action.sprite import CLEAR
from firmware.screens.menu import ICON_HEIGHT, ICON_LETTERS, ICON_WIDTH
from firmware.ui import colours
from firmware.ui.palette import BRIGHTEST, palette

Rgb = tuple[int, int, int]

MOST_PIXELS = 65_536
_SUFFIX = ".png"
_LEAST_ALPHA = 128  # An LED has no half-way, so a fainter pixel is clear.


class Picture(NamedTuple):
    width: int
    pixels: list[Rgb | None]


def named_files(folder: Path, sources: Iterable[bytes]) -> set[str]:
    """The files that the code may name, icons included."""
    return set(_files_for(folder, [name for source in sources for name in _names_in(source)]))


def sheets_in(folder: Path, sources: Iterable[bytes]) -> dict[str, Picture | str]:
    """Each file that may be a sprite's, or what is wrong with it."""
    names = [name for source in sources for name in _names_in(source, icon=False)]
    return {file: _read(folder / file) for file in sorted(set(_files_for(folder, names)))}


def colours_in(sheets: Iterable[Picture | str]) -> Counter[Rgb]:
    pictures = (sheet for sheet in sheets if isinstance(sheet, Picture))
    return Counter(rgb for picture in pictures for rgb in picture.pixels if rgb)


def put_sheets(tree: ast.Module, folder: Path, sources: Iterable[bytes]) -> bool:
    """Have the main module begin by offering the game's pictures. False if it names none."""
    sheets = sheets_in(folder, sources)
    place = next(_places_in(tree.body), None)
    if not (sheets and place):
        return False
    shown = _reduced(colours_in(sheets.values()))
    order = list(dict.fromkeys(shown.values()))
    codes = {None: CLEAR} | {rgb: FIRST_CODE + order.index(shown[rgb]) for rgb in shown}
    files = tuple(
        (f"/{file}".encode().lower(), 0, sheet)
        if isinstance(sheet, str)
        else (f"/{file}".encode().lower(), sheet.width, bytes(map(codes.__getitem__, sheet.pixels)))
        for file, sheet in sheets.items()
    )
    table = b"".join(map(bytes, order))
    code = "from firmware.action.sheets import offer as _offer\n"
    code += f"_offer(__name__, {table!r}, {files})"
    body, at = place
    body[at:at] = _statements(code, body[at])
    return True


def put_icon(tree: ast.Module, folder: Path) -> bool:
    """Turn `ICON = "icon.png"` into letters. False if the module has no such line."""
    if not (statement := next(_icons_in(tree), None)):
        return False
    name = _name_of(statement.value)
    file = next(_files_for(folder, [name]), None)
    picture = _read(folder / file) if file else "is not beside game.py"
    try:
        code = f"ICON = {_letters_of(picture)!r}"
    except ValueError as error:
        code = f"raise ValueError({f'{name} {error}'!r})"
    at = tree.body.index(statement)
    tree.body[at : at + 1] = _statements(code, statement)
    return True


@lru_cache(64)  # The reloader asks five times a second.
def _names_in(source: bytes, icon: bool = True) -> list[str]:
    try:
        tree = ast.parse(source if _SUFFIX.encode() in source.lower() else "")
    except (SyntaxError, ValueError):  # Importing it will say so.
        return []
    left = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]  # Docstrings.
    left += [statement.value for statement in _icons_in(tree) if not icon]
    return [name for node in ast.walk(tree) if (name := _name_of(node)) and node not in left]


def _name_of(node: ast.AST) -> str:
    text = node.value if isinstance(node, ast.Constant) else None
    return text if isinstance(text, str) and text.lower().endswith(_SUFFIX) else ""


def _icons_in(tree: ast.Module) -> Iterator[ast.Assign]:
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name("ICON")], value) if _name_of(value):
                yield statement


def _files_for(folder: Path, names: Iterable[str]) -> Iterator[str]:
    """In any capitals, as on Windows. The end of a name that is put together fits many files."""
    for name in names:
        whole = str(PurePosixPath(name.replace("\\", "/").lower())).lstrip("/")
        places = ["[!.]*/" * depth for depth in {0, 1, whole.count("/")}]
        paths = (path for place in places for path in folder.glob(place + "[!.]*.[pP][nN][gG]"))
        files = sorted(path.relative_to(folder).as_posix() for path in paths)
        ending = re.split(r"}|%\d*[ds]", whole)[-1]
        exact = [file for file in files if file.lower() == whole]
        yield from exact or [file for file in files if file.lower().endswith(ending)]


def _read(path: Path) -> Picture | str:
    """An animated one's frames are laid side by side."""
    too_large = f"has over {MOST_PIXELS:,} pixels; export it at a scale of 1, a pixel for each LED"
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            count = getattr(image, "n_frames", 1)
            if image.width * image.height * count > MOST_PIXELS:
                return too_large
            sheet = Image.new("RGBA", (image.width * count, image.height))
            for at, frame in enumerate(ImageSequence.Iterator(image)):
                if frame.mode.startswith("I"):  # Grey in 16 bits, which `convert` would clip.
                    frame = frame.point(lambda level: level / 257)
                sheet.paste(frame.convert("RGBA"), (at * image.width, 0))
    except Image.DecompressionBombError:
        return too_large
    except (OSError, SyntaxError, ValueError):
        return "cannot be read as a picture; export it again as a PNG"
    channels = zip(*[iter(sheet.tobytes())] * 4, strict=True)
    pixels = [(r, g, b) if alpha >= _LEAST_ALPHA else None for r, g, b, alpha in channels]
    return Picture(sheet.width, pixels)


def _reduced(counts: Counter[Rgb]) -> dict[Rgb, Rgb]:
    """What each colour is shown as, the most used first. A rare one counts as much as any."""
    shown = {rgb: rgb for rgb, _ in counts.most_common()}
    own = [rgb for rgb in shown if rgb not in FREE_COLOURS]
    if len(own) > MOST_COLOURS:
        strip = Image.frombytes("RGB", (len(own), 1), b"".join(map(bytes, own)))
        kept = strip.quantize(MOST_COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        shown |= zip(own, zip(*[iter(kept.convert("RGB").tobytes())] * 3, strict=True), strict=True)
    return shown


def _letters_of(picture: Picture | str) -> str:
    """Each pixel in the nearest of the menu's colours. A small picture is centred."""
    if isinstance(picture, str):
        raise ValueError(picture)
    width, height = picture.width, len(picture.pixels) // picture.width
    levels = palette(BRIGHTEST, 1, 0, 0, 0)[: colours.SEA]
    picked = [[round((255 * part) ** 0.5) for part in level.to_bytes(3)] for level in levels]
    letters = {(r, g, b): letter for (r, g, b), letter in zip(picked, ICON_LETTERS, strict=False)}
    text = "".join(letters[nearest(rgb, list(letters))] if rgb else "." for rgb in picture.pixels)
    rows = [text[at : at + width] for at in range(0, len(text), width)]
    if width <= ICON_WIDTH and height <= ICON_HEIGHT:
        rows = [""] * ((ICON_HEIGHT - height) // 2) + rows + [""] * ICON_HEIGHT
        return "\n".join(row.center(ICON_WIDTH, ".") for row in rows[:ICON_HEIGHT])
    if width % ICON_WIDTH or height % ICON_HEIGHT:
        raise ValueError(
            f"is {width} by {height}, and each frame of an icon is {ICON_WIDTH} by {ICON_HEIGHT}"
        )
    frames = [
        [row[x : x + ICON_WIDTH] for row in rows[y : y + ICON_HEIGHT]]
        for y in range(0, height, ICON_HEIGHT)
        for x in range(0, width, ICON_WIDTH)
    ]
    while height > ICON_HEIGHT and frames[1:] and not "".join(frames[-1]).strip("."):
        frames.pop()  # A grid's spare places.
    return "\n".join(map(" ".join, zip(*frames, strict=True)))


def _places_in(body: list[ast.stmt]) -> Iterator[tuple[list[ast.stmt], int]]:
    """Of the statements that are sure to run, and can have others before them on their line."""
    for at, statement in enumerate(body):
        match statement:
            case ast.ImportFrom("__future__") | ast.Expr(ast.Constant()) | ast.Match():
                pass
            case ast.Try(body=tried):
                yield from _places_in(tried)
            case _ if not hasattr(statement, "body"):
                yield body, at


def _statements(code: str, place: ast.stmt) -> list[ast.stmt]:
    statements = ast.parse(code).body
    for node in (node for statement in statements for node in ast.walk(statement)):
        ast.copy_location(node, place)
    return statements
