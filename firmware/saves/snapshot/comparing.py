"""Whether a position is the one that was stored, although its game's code may have changed."""

from __future__ import annotations

from firmware.saves.snapshot import position_of
from firmware.saves.snapshot.fingerprint import MASK, checks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_as_left(match: Any) -> bool:
    """For a match that has been brought to its last move."""
    check = match.record.check
    return not match.misshapen and (check is None or agrees(check, match.rules))


def agrees(stored: int, rules: object, sizes: bool = False) -> bool:
    """The position may have gained three attributes, but none that hides one of its class's."""
    checks, kind = checks_of(rules, sizes), type(position_of(rules))
    surplus = sum(checks.values()) - stored
    gained = [checks[name] for name in checks if not hasattr(kind, name)]
    gained += [0, 0]  # For fewer than three.
    for at, first in enumerate(gained):
        for second in gained[at + 1 :]:
            if (surplus - first - second) & MASK in gained:
                return True
    return False
