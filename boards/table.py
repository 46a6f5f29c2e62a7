"""Reads checked values out of a TOML table, naming the key at fault. Desktop only."""

import difflib
import keyword
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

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


def is_name(text: str) -> bool:
    """Whether it can stand as a name in a board's Python."""
    return text.isascii() and text.isidentifier() and not keyword.iskeyword(text)


class Table:
    """`folder` is the profile's, where the files that it names are found."""

    def __init__(
        self, values: Mapping[str, object], prefix: str = "", folder: Path = Path()
    ) -> None:
        self._values = values
        self._prefix = prefix
        self.folder = folder

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __getitem__(self, key: str) -> object:
        return self._values[key]

    @property
    def name(self) -> str:
        return self._prefix.removesuffix(".")

    def renamed(self, name: str) -> "Table":
        return Table(self._values, f"{name}.", self.folder)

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
        return Table(self.get(key, dict), f"{self._prefix}{key}.", self.folder)

    def tables(self, key: str) -> list["Table"]:
        """A [section], or each of several [[sections]]."""
        value = self._values.get(key, [])
        several: list[Any] = value if isinstance(value, list) else [value]
        if not all(isinstance(one, dict) for one in several):
            raise self.error(key, f"must be a [{key}] section, not {value!r}")
        return [Table(one, f"{self._prefix}{key}.", self.folder) for one in several]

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
