"""Reads checked values out of a TOML table, naming the key at fault. Desktop only."""

import difflib
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a [list]"}


class ProfileError(Exception):
    """A profile that cannot be used. The message is one line: the cause and the cure."""


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(wrong.casefold(), by_folded, n=1, cutoff=0.7)
    if close:
        return f"did you mean {by_folded[close[0]]}?"
    return f"choose from {', '.join(by_folded.values())}"


class Table:
    def __init__(self, values: Mapping[str, object], prefix: str = "") -> None:
        self._values = values
        self._prefix = prefix

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def error(self, key: str, problem: str) -> ProfileError:
        return ProfileError(f"{self._prefix}{key}: {problem}")

    def allow(self, keys: Collection[str]) -> None:
        for key in self._values:
            if key not in keys:
                raise self.error(key, f"no such key; {suggestion(key, keys)}")

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self._values.get(key, default)
        wanted = _KINDS.get(kind, f"a [{key}] section")
        if value is None:
            raise self.error(key, f"missing; give {wanted}")
        if type(value) is not kind:  # Not isinstance, to which `true` is a number.
            raise self.error(key, f"must be {wanted}, not {value!r}")
        return value

    def table(self, key: str) -> "Table":
        return Table(self.get(key, dict), f"{self._prefix}{key}.")

    def number(self, key: str, lowest: int, highest: int, default: int | None = None) -> int:
        value = self.get(key, int, default)
        if not lowest <= value <= highest:
            raise self.error(key, f"must be from {lowest} to {highest}, not {value}")
        return value

    def choice(self, key: str, choices: Collection[T], default: T | None = None) -> T:
        value = self.get(key, type(next(iter(choices))), default)
        if value not in choices:
            raise self.error(
                key, f"cannot be {value!r}; choose from {', '.join(map(str, choices))}"
            )
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        values = self.get(key, list)
        if not values or not all(isinstance(value, str) for value in values):
            raise self.error(key, f'must be a list of names, ["like", "this"], not {values!r}')
        return tuple(values)
