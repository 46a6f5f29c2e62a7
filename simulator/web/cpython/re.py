"""CPython's `re`, on the browser's expressions. MicroPython's own has no counted repeats."""

from __future__ import annotations

import json

import js

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

I, DOTALL, VERBOSE = 2, 16, 64  # noqa: E741
_IN_JAVASCRIPT = (
    (r"[^\W\d]", r"[A-Za-z_\xc0-\uffff]"),
    (r"\A", "^"),
    (r"\Z", "$"),
    ("(?P<", "(?<"),
)
_last: list[Any] = [None, None]  # A tokeniser searches one text many times, so it crosses once.


def _as_text(subject: str | bytes) -> str:
    return subject if isinstance(subject, str) else "".join(map(chr, subject))


class Match:
    def __init__(self, found: Any, of_bytes: bool) -> None:
        groups = json.loads(js.JSON.stringify(found))
        self._groups = [bytes(map(ord, g)) if of_bytes and g is not None else g for g in groups]
        self._start: int = found.index
        self.lastindex = max([at for at, group in enumerate(groups) if group is not None])
        named = json.loads(js.JSON.stringify(js.Array.of(found.groups)))[0] or [None]
        self.lastgroup = next(iter(named), None)  # Right as long as only one name matches.

    def __getitem__(self, number: int) -> Any:
        return self._groups[number]

    def group(self, *numbers: int) -> Any:
        return self[numbers[0]] if len(numbers) == 1 else tuple([self[n] for n in numbers])

    def groups(self) -> tuple[Any, ...]:
        return tuple(self._groups[1:])

    def start(self) -> int:
        return self._start

    def end(self) -> int:
        return self._start + len(self[0])


class Pattern:
    def __init__(self, pattern: str | bytes, flags: int = 0) -> None:
        source = _as_text(pattern)
        if flags & VERBOSE:
            lines = [line.partition("#")[0] for line in source.split("\n")]
            source = "".join("".join(lines).split())
        for theirs, ours in _IN_JAVASCRIPT:
            source = source.replace(theirs, ours)
        self._source = source
        self._flags = "i" * bool(flags & I) + "s" * bool(flags & DOTALL)

    def search(self, subject: Any, start: int = 0) -> Match | None:
        return self._find(self._source, "g", subject, start)

    def match(self, subject: Any, start: int = 0) -> Match | None:
        return self._find(self._source, "y", subject, start)

    def fullmatch(self, subject: Any) -> Match | None:
        return self._find("(?:" + self._source + ")$", "y", subject, 0)

    def findall(self, subject: Any) -> list[Any]:
        return [match[0] for match in self._each(subject)]

    def sub(self, new: Any, subject: Any) -> Any:
        kept, at = [], 0
        for match in self._each(subject):
            kept.append(subject[at : match.start()])
            at = match.end()
        return new.join(kept + [subject[at:]])

    def _each(self, subject: Any) -> Iterator[Match]:
        at = 0
        while match := self.search(subject, at):
            yield match
            at = max(match.end(), at + 1)

    def _find(self, source: str, flag: str, subject: Any, start: int) -> Match | None:
        if _last[0] is not subject:
            _last[:] = [subject, js.String.new(_as_text(subject).replace("\0", "\x01"))]
        expression = js.RegExp(source, self._flags + flag)
        expression.lastIndex = start
        found = expression.exec(_last[1])
        return None if found is None else Match(found, isinstance(subject, bytes))


compile = Pattern


def search(pattern: Any, subject: Any, flags: int = 0) -> Match | None:
    return Pattern(pattern, flags).search(subject)


def fullmatch(pattern: Any, subject: Any, flags: int = 0) -> Match | None:
    return Pattern(pattern, flags).fullmatch(subject)


def sub(pattern: Any, new: Any, subject: Any) -> Any:
    return Pattern(pattern).sub(new, subject)
