"""Reads a whole script before any of it runs, so that a typing error costs nothing."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from boards.limited import parse_json
from boards.table import suggestion
from dotcade.errors import UserError
from dotcade.files import native
from dotcade.files.text import FormatError
from firmware.game import SIDES
from firmware.games import BUILT_IN
from firmware.model.options import all_options
from firmware.model.puzzles import Puzzles
from firmware.model.record import LINK, MODES, PUZZLE, Record
from firmware.model.rng import SEEDS
from firmware.saves.store import Store
from hal.buttons import NAMES, RIGHT, SECOND_PAD
from hal.storage import SIZE
from hal.virtual import MemoryStorage

MAX_BYTES = 4 << 20
MAX_MS = 24 * 3600 * 1000
MAX_TIMES = 100_000
MAX_WORK = 10_000_000
BUTTONS = {name: button for button, name in enumerate(NAMES)}
BUTTONS |= {f"{name}2": SECOND_PAD + button for name, button in BUTTONS.items()}
_COMMON_OPTIONS = {"mode": (*MODES, LINK), "side": SIDES}


class Step(NamedTuple):
    line: int
    verb: str
    arguments: tuple[Any, ...]


@dataclass
class Script:
    """The steps that say how the console is switched on become the last four fields."""

    name: str
    steps: list[Step] = field(default_factory=list)
    board: Step | None = None
    seed: int | None = None
    work: int | None = None
    saves: bytes = b""

    def error(self, line: int, cause: object) -> UserError:
        return UserError(f"{self.name}, line {line}: {cause}")

    def check_games(self, games: Sequence[str]) -> None:
        for line, verb, arguments in self.steps:
            if verb in ("start", "resume", "open"):
                try:
                    _one_of(arguments[0].game if verb == "open" else arguments[0], games, "game")
                except ValueError as error:
                    raise self.error(line, f"{error} (--add DIR adds a game)") from None

    def add(self, step: Step) -> None:
        if step.verb not in _POWER_ON:
            self.steps.append(step)
        elif self.steps:
            raise ValueError(f"`{step.verb}` sets up the console, so put it before the other steps")
        elif step.verb == "saves":
            self.saves += step.arguments[0]
            if len(self.saves) > SIZE:
                raise ValueError(f"the saves are over the {SIZE} bytes that a console holds")
        elif getattr(self, step.verb) is not None:
            raise ValueError(f"`{step.verb}` is given twice")
        else:
            setattr(self, step.verb, step if step.verb == "board" else step.arguments[0])


def read_script(name: str, file: BinaryIO, games: Sequence[str] = ()) -> Script:
    """Where the `games` are known only later, call `check_games` then."""
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UserError(f"{name} is over {MAX_BYTES >> 20} MB, which is too long for a script")
    script = Script(name)
    for number, raw in enumerate(data.splitlines(), 1):
        try:
            line = raw.decode("utf-8-sig").strip()
            if line and not line.startswith("#"):
                script.add(Step(number, *_parse(line)))
        except UnicodeDecodeError:
            raise script.error(number, "this is not UTF-8 text; save the script as UTF-8") from None
        except ValueError as error:
            raise script.error(number, error) from None
    if games:
        script.check_games(games)
    return script


def spell_record(record: Record) -> str:
    """What follows `open`: the lines of a .dotcade file, on one line."""
    return "; ".join(native.dump(record).decode().splitlines())


def _parse(line: str) -> tuple[str, tuple[Any, ...]]:
    word, *tail = line.split(maxsplit=1)
    verb, rest = _one_of(word, list(USAGE), "step"), "".join(tail)
    words = rest.split()
    usage = USAGE[verb].split()
    whole_line = bool(usage) and usage[-1].startswith(("FILE", "VALUE", "NAME", "LINES"))
    if not whole_line and any(word.startswith("#") for word in words):
        raise ValueError("a comment needs a line of its own")
    least = sum(not part.startswith("[") for part in usage)
    if len(words) < least or (len(words) > len(usage) and not whole_line and verb != "start"):
        raise ValueError(f"write this step as `{' '.join([verb, *usage])}`")
    if verb in ("start", "resume"):
        return verb, (words[0], *_start_options(words[0], words[1:]))
    if verb == "expect":
        return verb, (words[0], _json(rest[len(words[0]) :].strip()))
    if verb == "load" and len(words) > 1 and words[-1].isdigit():  # No file's name ends so.
        return verb, (_path(rest[: -len(words[-1])].strip()), _number(words[-1], MAX_TIMES, 1))
    if whole_line:
        words = [rest]
    parts = zip(usage, words, strict=False)
    return verb, tuple(_READERS[part.strip("[]")](word) for part, word in parts)


def _start_options(game: str, words: list[str]) -> tuple[dict[str, str], ...]:
    """An added game's are known only to the console, which checks them when the step runs."""
    options = {}
    for word in words:
        key, equals, value = word.partition("=")
        if game in BUILT_IN:
            known = _options_of(game)
            if _one_of(key, list(known), "option") == PUZZLE:
                _number(value, len(known[key]), 1)
            else:
                _one_of(value, known[key], key)
        elif key in _COMMON_OPTIONS:
            _one_of(value, _COMMON_OPTIONS[key], key)
        elif not equals:
            raise ValueError(f"write the option {word[:40]!r} as KEY=VALUE")
        if key in options:
            raise ValueError(f"{key} is given twice")
        options[key] = value
    if game in BUILT_IN and PUZZLE in options and options.get("mode") != PUZZLE:
        raise ValueError(f"{PUZZLE}={options[PUZZLE]} needs mode={PUZZLE}")
    return (options,) if options else ()


@cache
def _options_of(game: str) -> dict[str, Sequence[str]]:
    declared = import_module(f"firmware.games.{game}.game").GAME
    known: dict[str, Sequence[str]] = {each.name: each.values for each in all_options(declared)}
    known |= _COMMON_OPTIONS
    if declared.puzzles:
        known["mode"] = (*known["mode"], PUZZLE)
        count = Puzzles(declared, game, Store(MemoryStorage())).count
        known[PUZZLE] = [str(at + 1) for at in range(count)]
    return known


def _one_of(word: str, choices: Sequence[str], kind: str) -> str:
    if word not in choices:
        raise ValueError(f"unknown {kind} {word[:40]!r}; {suggestion(word[:40], choices)}")
    return word


def _number(word: str, most: int, least: int = 0) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10 and least <= int(word) <= most):
        raise ValueError(f"{word[:40]!r} is not a whole number from {least} to {most:,}")
    return int(word)


def _button_name(word: str) -> str:
    if not (word.isascii() and word.isalnum() and len(word) <= 10):
        raise ValueError(f"a button's name is up to 10 letters and digits, not {word[:40]!r}")
    return word


def _path(text: str) -> Path:
    if text[0] == text[-1] and text[0] in "\"'":  # As Windows copies a path.
        text = text[1:-1]
    return Path(text).expanduser() if text.startswith("~/") else Path(text)


def _png(text: str) -> Path:
    path = _path(text)
    if path.suffix.lower() != ".png":
        raise ValueError("a shot's file name must end in .png")
    return path


def _base64(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise ValueError("the saves are not valid Base64; the line may be cut short") from None


def _record(text: str) -> Record:
    try:
        return native.parse(text.replace(";", "\n").encode())
    except FormatError as error:
        raise ValueError(f"in the game's text, {error}") from None


def _json(text: str) -> Any:
    try:
        return parse_json(text.replace("\N{NO-BREAK SPACE}", " "))  # As copied from a web page.
    except ValueError:
        raise ValueError(
            f'{text[:40]} is not a JSON value; text needs quotes, as in "game"'
        ) from None


_POWER_ON = {"board": "NAME", "seed": "SEED", "work": "WORK", "saves": "BASE64"}
USAGE = {
    **_POWER_ON,
    "start": "GAME [KEY=VALUE...]",
    "resume": "GAME",
    "press": "BUTTON [TIMES]",
    "hold": "BUTTON MS",
    "push": "BUTTON",
    "release": "BUTTON",
    "click": "X Y",
    "names": "A B EXTRA OWN_B",
    "wheel": "ARROW",
    "goto": "X Y",
    "wait": "MS",
    "settle": "",
    "load": "FILE",
    "save": "FILE",
    "open": "LINES",
    "filed": "",
    "shot": "FILE.png",
    "state": "",
    "expect": "KEY VALUE",
}
_READERS: dict[str, Callable[[str], Any]] = {
    "NAME": str,
    "SEED": lambda word: _number(word, SEEDS - 1),
    "WORK": lambda word: _number(word, MAX_WORK, least=100),
    "BASE64": _base64,
    "LINES": _record,
    "FILE": _path,
    "FILE.png": _png,
    "BUTTON": lambda word: BUTTONS[_one_of(word, list(BUTTONS), "button")],
    **dict.fromkeys(USAGE["names"].split(), _button_name),
    "ARROW": lambda word: BUTTONS[_one_of(word, NAMES[: RIGHT + 1], "direction")],
    "TIMES": lambda word: _number(word, MAX_TIMES),
    "MS": lambda word: _number(word, MAX_MS),
    "X": lambda word: _number(word, 999),
    "Y": lambda word: _number(word, 999),
}
