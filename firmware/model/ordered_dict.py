"""What an added game's dicts become on a board and on the page, whose own have no order."""

from __future__ import annotations

from collections import OrderedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Dict(OrderedDict):  # type: ignore[type-arg]
    """It mends where a board's OrderedDict is unlike the desktop's dict."""

    _stands_for = dict

    def __init__(self, items: Any = (), **named: Any) -> None:
        super().__init__()
        self.update(items, **named)

    def update(self, items: Any = (), **named: Any) -> None:  # type: ignore[override]
        for key, value in items.items() if isinstance(items, dict) else items:
            self[key] = value
        for key in sorted(named):
            self[key] = named[key]

    def copy(self) -> Dict:
        return Dict(self)

    @staticmethod
    def fromkeys(keys: Any, value: Any = None) -> Dict:
        return Dict((key, value) for key in keys)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict) and dict(self.items()) == dict(other.items())

    def __ne__(self, other: object) -> bool:
        return not self == other

    @property
    def _in_order(self) -> list[Any]:
        return list(self.items())

    def __or__(self, other: Any) -> Dict:
        """MicroPython calls this for `|=` too, so a game's is rewritten to give a list."""
        result = self if type(other) is list else Dict(self)
        result.update(other)
        return result
