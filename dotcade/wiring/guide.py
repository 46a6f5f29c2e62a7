"""A profile's parts list, power needs and wiring table, gathered from its parts' sheets."""

from dataclasses import replace

from boards import linux
from boards.catalogue import Board
from boards.memory import is_tight
from boards.parts.part import Input, Part
from boards.parts.sheet import PLUG, Connection, Sheet
from boards.parts.tiled import Tiled
from boards.profile import Profile
from dotcade.quoting import command_line

RUN = "Run: "


def sheets(profile: Profile) -> list[Sheet]:
    return [_sheet(part, profile.board) for part in profile.parts]


def _sheet(part: Part, board: Board) -> Sheet:
    sheet = part.sheet(board)
    if isinstance(part, Tiled) and part.built_in:
        return Sheet(sheet.title, power=sheet.power[:1], notes=["Built in"])
    if not isinstance(part, Input) or part.player == 1:
        return sheet
    wires = [wire._replace(end=f"{wire.end} (player 2)") for wire in sheet.connections]
    return replace(sheet, title=f"{sheet.title}, player 2", connections=wires)


def connections(profile: Profile) -> list[Connection]:
    return [connection for sheet in sheets(profile) for connection in sheet.connections]


def computers(profile: Profile) -> str:
    """Its boards, with their maker's name said once."""
    first, *others = (board.title for board in profile.boards)
    maker = "Raspberry Pi " if first.startswith("Raspberry Pi ") else ""
    others = [title.removeprefix(maker) for title in others]
    return " or ".join(filter(None, (", ".join([first, *others[:-1]]), *others[-1:])))


def parts(profile: Profile) -> list[str]:
    listed = [computers(profile)]
    listed += [item for sheet in sheets(profile) for item in sheet.buy]
    loose = _loose_pins(profile)
    if loose and profile.panel.covers_header:
        listed.append("A 40-pin GPIO splitter, since the Bonnet covers the pins for the wires")
    last = "the Pi's own supply" if profile.board.linux else "a USB data cable"
    return [*listed, f"Wire, and {last}" if loose else last[0].upper() + last[1:]]


def power(profile: Profile) -> list[str]:
    return [note for sheet in sheets(profile) for note in sheet.power]


def memory(profile: Profile) -> list[str]:
    return [
        f"The {board.title} is short of memory: it will restart after each match."
        for board in profile.boards
        if is_tight(board, profile.parts)
    ]


def preparation(profile: Profile) -> list[str]:
    """What the build needs that no wire shows."""
    steps = list(dict.fromkeys(step for sheet in sheets(profile) for step in sheet.steps))
    loose = _loose_pins(profile)
    if profile.board.linux and linux.SPI_ON not in steps and loose.intersection(linux.SPI_PINS):
        steps.append(linux.SPI_OFF)
    if loose and profile.panel.covers_header:
        steps.append("Put the Bonnet on one header of the splitter, and the wires on the other.")
    words = ["flash", "--board", profile.source]
    if profile.board.linux:
        words = ["play", *words[1:], "--hardware"]
    program = ["sudo", ".venv/bin/dotcade"] if profile.panel.needs_root else ["dotcade"]
    return [
        *steps,
        RUN + command_line(*program, *words),
        "Hold a button while it starts, for the self-test"
        + ("." if profile.board.linux else "; or run `dotcade checkup`."),
    ]


def _loose_pins(profile: Profile) -> set[str]:
    return {wire.pin for wire in connections(profile) if wire.signal != PLUG}
