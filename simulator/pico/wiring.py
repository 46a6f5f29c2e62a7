"""Turns a profile into the parts that are wired to the emulated chip."""

from dataclasses import fields
from pathlib import Path
from typing import Any

from boards.catalogue import BOARDS
from boards.parts.part import Part
from boards.profile import Profile
from dotcade.errors import UserError
from simulator.pico.images import BOARD_ID

_MODELS = Path(__file__).parent / "parts"


def heap_lacking_kb(profile: Profile) -> int:
    """How much less heap than a Pico's the build has. Refuses one that a Pico cannot stand for."""
    pico = BOARDS[BOARD_ID]
    heaps = [
        board.heap_kb or 0
        for board in profile.boards
        if (board.chip, board.pins) == (pico.chip, pico.pins)
    ]
    if not heaps:
        raise UserError(
            f"{profile.name} is for a {profile.board.title}, and only a first Pico is emulated; "
            "choose a build for one with --board"
        )
    return (pico.heap_kb or 0) - max(heaps)


def parts_of(profile: Profile) -> list[dict[str, Any]]:
    """Each part's `kind`, which names its model in parts/, with its keys from the profile."""
    modelled = (part for part in profile.parts if (_MODELS / f"{part.kind}.mjs").is_file())
    return [_describe(part, profile) for part in modelled]


def _describe(part: Part, profile: Profile) -> dict[str, Any]:
    keys = {
        **{field.name: getattr(part, field.name) for field in fields(part)},
        "kind": part.kind,
        "wires": {wire.signal: wire.pin for wire in part.wires()},
    }
    if part is profile.panel:
        keys["led_colour"] = profile.panel.led_colour
    if hasattr(part, "chain"):
        keys["tiles"] = [tile._asdict() for tile in part.chain()]
    return keys
