"""Turns a profile into the parts that are wired to the emulated chip."""

from dataclasses import fields
from pathlib import Path
from typing import Any

from boards.parts.part import Part
from boards.profile import Profile
from dotcade.errors import UserError
from simulator.pico.images import BOARD_ID

_MODELS = Path(__file__).parent / "parts"


def parts_of(profile: Profile) -> list[dict[str, Any]]:
    """Each part's `kind`, which names its model in parts/, with its keys from the profile."""
    if all(board.id != BOARD_ID for board in profile.boards):
        raise UserError(
            f"{profile.name} is for a {profile.board.title}, and only a first Pico is emulated; "
            "choose a build for one with --board"
        )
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
