"""Turns a profile into the parts that are wired to the emulated chip."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from boards.profile import Profile
from dotcade.errors import UserError
from hal.buttons import NAMES
from simulator.pico.images import BOARD_ID

_MODELS = Path(__file__).parent / "parts"


def parts_of(profile: Profile) -> list[dict[str, Any]]:
    """Each part's `kind`, which names its model in parts/, with its keys from the profile."""
    if all(board.id != BOARD_ID for board in profile.boards):
        raise UserError(
            f"{profile.name} is for a {profile.board.title}, and only a first Pico is emulated; "
            "choose a build for one with --board"
        )
    parts = [
        {"kind": profile.panel.kind, **asdict(profile.panel)},
        {"kind": "pins", **dict(zip(NAMES, profile.buttons, strict=False))},
        {"kind": "buzzer", "pin": profile.buzzer},
    ]
    return [part for part in parts if (_MODELS / f"{part['kind']}.mjs").is_file()]
