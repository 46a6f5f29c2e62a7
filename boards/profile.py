"""A build of the console, read from TOML and checked. Desktop only."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from boards.catalogue import BOARDS, CHIPS, Board, listed, unlisted
from boards.kinds import read_part, sections
from boards.kinds.piezo import Piezo
from boards.kinds.pins import Pins
from boards.lineup import SECTION, Lineup
from boards.memory import check_memory, without_outgrown
from boards.parts.panel import Panel
from boards.parts.part import Input, Part
from boards.pin_rules import check_parts
from boards.profile_file import FOLDER, names, read_profile
from boards.table import ProfileError, Table, suggestion
from hal.buttons import EXTRA, NAMES

__all__ = ["DEFAULT", "Profile", "ProfileError", "load_profile", "names"]

DEFAULT = "pico-hub75"
_MOST_INPUTS = 8


@dataclass(frozen=True)
class Profile:
    name: str
    source: str  # What `load_profile` takes to load it again, from any folder.
    boards: tuple[Board, ...]
    panel: Panel
    others: tuple[Part, ...]
    lineup: Lineup

    @property
    def parts(self) -> tuple[Part, ...]:
        return (self.panel, *self.others)

    @property
    def width(self) -> int:
        return self.panel.width

    @property
    def height(self) -> int:
        return self.panel.height

    @property
    def darkest(self) -> int:
        """The lowest channel value that lights an LED."""
        return self.panel.darkest

    @property
    def mono(self) -> bool:
        return self.panel.led_colour is not None

    @property
    def board(self) -> Board:
        """The slowest board. It sets the pace, so a script takes the same frames on them all."""
        return min(self.boards, key=lambda board: board.chip.speed)

    @property
    def chip(self) -> str:
        return self.board.chip.name

    @property
    def speed(self) -> int:
        return self.board.chip.speed

    def as_lit(self, colour: int) -> int:
        """A 0xRRGGBB drive level as the panel's bit depth, or its one colour, shows it."""
        if self.panel.led_colour is not None:
            return self.panel.led_colour if colour else 0
        return int.from_bytes(bytes(map(self.panel.as_lit, colour.to_bytes(3))))

    def milliamps(self, pixels: bytes | bytearray, palette: Sequence[int]) -> int:
        """An estimate of the LEDs' current for a frame of palette indices."""
        return self.panel.milliamps(
            sum(
                count * sum(self.as_lit(palette[index]).to_bytes(3))
                for index, count in Counter(pixels).items()
                if index < len(palette)
            )
        )


def load_profile(name_or_path: str | Path) -> Profile:
    """A built-in profile by its name, or a user's own by its path."""
    given = str(name_or_path)
    path = FOLDER / f"{given}.toml" if given in names() else Path(given)
    if not path.suffix and not path.is_file():
        hint = suggestion(given, names())
        raise ProfileError(f"{given!r} is neither a built-in board nor a .toml file; {hint}")
    source = given if given in names() else str(path.absolute())
    try:
        return _build(path.stem, source, Table(read_profile(path), folder=path.absolute().parent))
    except ProfileError as error:
        raise ProfileError(f"{given}: {error}") from None


def _build(name: str, source: str, table: Table) -> Profile:
    boards = _boards(table)
    panel = cast(Panel, read_part(Panel.section, table.table(Panel.section)))
    others: list[Part] = []
    if "buttons" in table:
        table.table("buttons").allow(NAMES)
        others.append(replace(Pins.read(table.table("buttons")), label="buttons"))
    others += [
        read_part(section, one, Piezo.kind if section == Piezo.section else None).fitted(boards[0])
        for section in sections()
        if section != Panel.section and section in table
        for one in (table.tables(section) if section == Input.section else [table.table(section)])
    ]
    lineup = Lineup.read(table.table(SECTION)) if SECTION in table else Lineup()
    profile = Profile(name, source, boards, panel.fitted(boards[0]), tuple(others), lineup)
    _check_buttons(profile.parts)
    if _inherits_boards(table):
        profile = replace(profile, boards=without_outgrown(boards, profile.parts))
    for board in profile.boards:
        check_parts(board, profile.parts)
        check_memory(board, profile.panel, profile.parts)
    return profile


def _inherits_boards(table: Table) -> bool:
    base = read_profile(FOLDER / f"{table['base']}.toml") if "base" in table else {}
    return table["boards"] == base.get("boards")


def _boards(table: Table) -> tuple[Board, ...]:
    if "boards" not in table:
        raise table.error("boards", f'missing; give it, or begin with base = "{DEFAULT}"')
    chips = [name for name, chip in CHIPS.items() if not chip.linux]
    chip = CHIPS[table.choice("chip", chips)] if "chip" in table else None
    boards = []
    for board_id in table.texts("boards"):
        if board := listed(board_id):
            boards.append(board)
        elif not chip:  # The nearest id would be another board, so none is suggested.
            raise table.error(
                "boards",
                f"{board_id!r} is not listed, so give its `chip` too: {', '.join(chips)}; "
                f"or choose from {', '.join(BOARDS)}",
            )
        elif re.fullmatch(r"[\w.-]{1,80}", board_id, re.ASCII):
            boards.append(unlisted(board_id, chip))
        else:
            raise table.error("boards", f"{board_id!r} is no board's id; see its boot_out.txt")
    if chip and chip not in (board.chip for board in boards):
        has = f"the {boards[0].title} has the {boards[0].chip.name}"
        raise table.error("chip", f"{has}; for another board, give its id in `boards`")
    if len({board.linux for board in boards}) > 1:
        raise table.error("boards", "a Raspberry Pi with Linux needs a profile of its own")
    return tuple(boards)


def _check_buttons(parts: Sequence[Part]) -> None:
    inputs = [part for part in parts if isinstance(part, Input)]
    if len(inputs) > _MOST_INPUTS:
        raise ProfileError(f"inputs: a build has at most {_MOST_INPUTS}")
    first = [part for part in inputs if part.player == 1]
    offered = {button for part in first for button in part.offers}
    for button, name in enumerate(NAMES[:EXTRA]):
        if button not in offered:
            raise ProfileError(
                f"buttons.{name}: missing; give its pin under [buttons], or add [[inputs]] with it"
            )
