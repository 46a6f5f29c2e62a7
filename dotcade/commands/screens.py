"""dotcade screens"""

import re
from collections.abc import Sequence
from pathlib import Path

import click
from PIL import Image, ImageDraw, ImageFont

from boards.parts.panel import LARGEST, SMALLEST
from dotcade.tour import KINDS, Kind, console, tour
from firmware.ui.language import codes
from simulator.leds import Leds
from simulator.picture import image_of

_WIDTH, _MARGIN, _CAPTION, _HEADING = 1970, 12, 18, 34
_TALLEST = 16_000  # Many viewers open no picture with a longer side.
_PAPER, _INK = (34, 36, 42), (200, 204, 214)


def _kinds(_context: object, _option: object, values: tuple[str, ...]) -> Sequence[Kind]:
    kinds = []
    for value in values:
        match = re.fullmatch(r"([0-9]{1,3})[x×]([0-9]{1,3})(-mono)?", value.strip().lower())
        if not match or not all(SMALLEST <= int(side) <= LARGEST for side in match.groups()[:2]):
            sides = f"with sides of {SMALLEST} to {LARGEST}"
            raise click.BadParameter(f"{value!r} is not like 16x16 or 32x8-mono, {sides}")
        kinds.append(Kind(int(match[1]), int(match[2]), bool(match[3])))
    return kinds or KINDS


def _png(_context: object, _option: object, path: Path) -> Path:
    if path.suffix.lower() != ".png":
        raise click.BadParameter(f"{path} does not end in .png")
    if not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}")
    return path


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), callback=_png)
@click.option("--panel", "kinds", multiple=True, callback=_kinds, help="As 16x16 or 32x8-mono.")
@click.option("--language", "languages", type=click.Choice(codes()), multiple=True, default=codes())
@click.option("--only", default="", help="Just the screens whose names hold this word.")
@click.option("--after", type=click.IntRange(0, 2500), default=0, help="Wait these milliseconds.")
def command(
    file: Path, kinds: Sequence[Kind], languages: Sequence[str], only: str, after: int
) -> None:
    """Draw every screen, on every kind of panel, in one PNG."""
    sections = [_section(kind, code, only, after) for kind in kinds for code in languages]
    _in_columns(sections).save(file, "PNG", compress_level=3)


def _in_columns(sections: Sequence[Image.Image]) -> Image.Image:
    places, x, y, height = [], 0, 0, 0
    for section in sections:
        if y and y + section.height > _TALLEST:
            x, y = x + _WIDTH, 0
        places.append((x, y))
        y += section.height
        height = max(height, y)
    sheet = Image.new("RGB", (x + _WIDTH, height), _PAPER)
    for section, place in zip(sections, places, strict=True):
        sheet.paste(section, place)
    return sheet


def _section(kind: Kind, language: str, only: str, after: int) -> Image.Image:
    remote = console(kind, language)
    leds = Leds(kind, min(max(280 // kind.width, 5), 13, max(200 // kind.height, 5)))
    shots = []
    for name in tour(remote):
        if only.lower() in name.lower():
            remote.wait(after)
            leds.draw(*remote.pixels())
            shots.append((name, image_of(leds.surface)))
    remote.shell.switch_off()
    if not shots:
        raise click.BadParameter(f"no screen's name holds {only!r}", param_hint="'--only'")
    width = max(leds.surface.width, 112) + _MARGIN
    height = leds.surface.height + _CAPTION + _MARGIN
    across = (_WIDTH - _MARGIN) // width
    section = Image.new("RGB", (_WIDTH, _HEADING + -(-len(shots) // across) * height), _PAPER)
    pen = ImageDraw.Draw(section)
    pen.text((_MARGIN, 6), f"{kind}, {language}", _INK, ImageFont.load_default(20))
    for index, (name, shot) in enumerate(shots):
        x, y = _MARGIN + index % across * width, _HEADING + index // across * height
        section.paste(shot, (x, y))
        pen.text((x, y + shot.height + 2), name, _INK, ImageFont.load_default(12))
    return section
