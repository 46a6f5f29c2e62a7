"""Reads a whole script before any of it runs, so that a typing error costs nothing."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from boards.table import suggestion
from dotcade.errors import UserError
from firmware.record import LEVELS, MODES
from firmware.rules import FIRST, SECOND
from hal.buttons import NAMES

MAX_BYTES = 4 << 20
MAX_MS = 24 * 3600 * 1000
MAX_TIMES = 100_000
_START_OPTIONS = {"mode": MODES, "level": LEVELS, "side": (FIRST, SECOND)}


@dataclass(frozen=True)
class Step:
    line: int
    verb: str
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Script:
    name: str
    steps: list[Step]

    def error(self, line: int, cause: object) -> UserError:
        return UserError(f"{self.name}, line {line}: {cause}")


def read_script(name: str, file: BinaryIO, games: Sequence[str]) -> Script:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UserError(f"{name} is over {MAX_BYTES >> 20} MB, which is too long for a script")
    script = Script(name, [])
    for number, raw in enumerate(data.splitlines(), 1):
        try:
            line = raw.decode("utf-8-sig").strip()
            if line and not line.startswith("#"):
                script.steps.append(Step(number, *_parse(line, games)))
        except UnicodeDecodeError:
            raise script.error(number, "this is not UTF-8 text; save the script as UTF-8") from None
        except ValueError as error:
            raise script.error(number, error) from None
    return script


def _parse(line: str, games: Sequence[str]) -> tuple[str, tuple[Any, ...]]:
    word, *tail = line.split(maxsplit=1)
    verb, rest = _one_of(word, list(USAGE), "step"), "".join(tail)
    words = rest.split()
    usage = USAGE[verb].split()
    whole_line = bool(usage) and usage[-1].startswith(("FILE", "VALUE"))
    least = sum(not part.startswith("[") for part in usage)
    if len(words) < least or (len(words) > len(usage) and not whole_line):
        raise ValueError(f"write this step as `{' '.join([verb, *usage])}`")
    if verb in ("start", "resume"):
        return verb, (_one_of(words[0], games, "game"), *_start_options(words[1:]))
    if verb == "expect":
        return verb, (words[0], _json(rest[len(words[0]) :].strip()))
    if whole_line:
        if verb == "shot" and not rest.lower().endswith(".png"):
            raise ValueError("a shot's file name must end in .png")
        return verb, (Path(rest).expanduser() if rest.startswith("~/") else Path(rest),)
    return verb, tuple(_READERS[part.strip("[]")](word) for part, word in zip(usage, words))


def _start_options(words: list[str]) -> tuple[dict[str, str], ...]:
    options = {}
    for word in words:
        key, _, value = word.partition("=")
        _one_of(key, list(_START_OPTIONS), "option")
        if key in options:
            raise ValueError(f"{key} is given twice")
        options[key] = _one_of(value, _START_OPTIONS[key], key)
    return (options,) if options else ()


def _one_of(word: str, choices: Sequence[str], kind: str) -> str:
    if word not in choices:
        raise ValueError(f"unknown {kind} {word[:40]!r}; {suggestion(word[:40], choices)}")
    return word


def _number(word: str, most: int) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10 and int(word) <= most):
        raise ValueError(f"{word[:40]!r} is not a whole number from 0 to {most:,}")
    return int(word)


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError(
            f'{text[:40]} is not a JSON value; text needs quotes, as in "game"'
        ) from None


USAGE = {
    "start": "GAME [mode=M] [level=L] [side=S]",
    "resume": "GAME",
    "press": "BUTTON [TIMES]",
    "hold": "BUTTON MS",
    "push": "BUTTON",
    "release": "BUTTON",
    "click": "X Y",
    "goto": "X Y",
    "wait": "MS",
    "settle": "",
    "load": "FILE",
    "save": "FILE",
    "shot": "FILE.png",
    "state": "",
    "expect": "KEY VALUE",
}
_READERS: dict[str, Callable[[str], int]] = {
    "BUTTON": lambda word: NAMES.index(_one_of(word, NAMES, "button")),
    "TIMES": lambda word: _number(word, MAX_TIMES),
    "MS": lambda word: _number(word, MAX_MS),
    "X": lambda word: _number(word, 999),
    "Y": lambda word: _number(word, 999),
}
