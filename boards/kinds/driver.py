"""A maker's own driver for a panel, an input or a buzzer: a class in a file beside the profile."""

import ast
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from boards.catalogue import OWN_BUTTON, Board
from boards.parts.calls import Call, pin, pins
from boards.parts.imports import imported_by
from boards.parts.panel import LARGEST, LED_COLOURS, SMALLEST, Panel
from boards.parts.part import Input, Part, Wire
from boards.parts.sheet import Sheet, ground, joined
from boards.table import Table, is_name, suggestion

_MOST_BYTES = 64 * 1024
# Names that a file at the top of the drive cannot have, besides Python's own.
_TAKEN = {"board", "boards", "boot", "firmware", "hal", "main", "safemode", "dotcade_games"}


@dataclass(frozen=True, kw_only=True)
class Own(Part):
    """The class is called with `pins` and `options` as keywords. It never runs on the desktop."""

    driver: str
    pins: Mapping[str, str | tuple[str, ...]] = field(hash=False)
    options: Mapping[str, object] = field(hash=False)
    paths: tuple[Path, ...]

    @classmethod
    def key_names(cls) -> list[str]:
        return [key for key in super().key_names() if key not in ("paths", "colour_order")]

    @staticmethod
    def read_driver(table: Table, taken: Sequence[str] = ()) -> dict[str, Any]:
        """`taken` are the keywords that the class is given besides."""
        wired, options = (
            table.table(key) if key in table else Table({}) for key in ("pins", "options")
        )
        for arguments, others in ((wired, taken), (options, (*taken, *wired))):
            for name in arguments:
                if not is_name(name) or name in others:
                    raise arguments.error(name, "cannot be the name of a further argument")
        return {
            "driver": table.get("driver", str),
            "pins": {
                name: wired.texts(name) if isinstance(wired[name], list) else wired.get(name, str)
                for name in wired
            },
            "options": {name: _literal(options, name, options[name]) for name in options},
            "paths": _modules(table),
        }

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(**cls.read_driver(table))

    def wires(self) -> Iterator[Wire]:
        for name, given in self.pins.items():
            for at, one in enumerate([given] if isinstance(given, str) else given):
                signal = name if isinstance(given, str) else f"{name}[{at}]"
                yield Wire(self.key(f"pins.{name}"), signal, one)

    def files(self) -> Sequence[Path]:
        return self.paths

    def start(self, boards: Sequence[Board]) -> Call:
        wired = {
            name: pin(given) if isinstance(given, str) else pins(given)
            for name, given in self.pins.items()
        }
        return Call(self.driver, **wired, **self.options)

    def sheet(self, board: Board) -> Sheet:
        name = self.driver.partition(".")[2]
        wires = [joined(board, at, signal, f"{name} {signal}") for _, signal, at in self.wires()]
        return Sheet(name, [f"What {self.driver} drives"], [*wires, ground(board, f"{name} GND")])


@dataclass(frozen=True, kw_only=True)
class OwnPanel(Own, Panel):
    kind = "driver"
    technology = "panel"
    idle_microamps = channel_microamps = 0

    colour_order: str = "RGB"
    colour: str  # Of LEDs that are only on or off, or "".

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(
            table.number("width", SMALLEST, LARGEST),
            table.number("height", SMALLEST, LARGEST),
            colour=table.choice("colour", LED_COLOURS) if "colour" in table else "",
            **cls.read_driver(table, ("width", "height")),
        )

    @property
    def led_colour(self) -> int | None:
        return LED_COLOURS.get(self.colour)

    def start(self, boards: Sequence[Board]) -> Call:
        call = super().start(boards)
        return Call(call.name, width=self.width, height=self.height, **call.keywords)


@dataclass(frozen=True, kw_only=True)
class OwnInput(Own, Input):
    kind = "driver"

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        return (
            None if board.place(wire.pin) == OWN_BUTTON else super().pin_fault(board, wire, parts)
        )


@dataclass(frozen=True, kw_only=True)
class OwnBuzzer(Own):
    section = "buzzer"
    kind = "driver"


def _literal(table: Table, key: str, value: object) -> object:
    if isinstance(value, list):
        return tuple(_literal(table, key, item) for item in value)
    if not isinstance(value, str | int | float):
        raise table.error(key, "must be a number, text, true or false, or a [list] of those")
    return value


def _modules(table: Table) -> tuple[Path, ...]:
    """The driver's file, and those beside it that it imports."""
    module, _, name = table.get("driver", str).partition(".")
    if not (is_name(module) and is_name(name)):
        raise table.error("driver", 'must be a file and a class in it, like "my_panel.MyPanel"')
    if module in _TAKEN or module in sys.stdlib_module_names:
        raise table.error("driver", f"a board has another {module}; give {module}.py another name")
    trees = {module: _parse(table, module)}
    defined = [
        node.name for node in trees[module].body if isinstance(node, ast.ClassDef | ast.FunctionDef)
    ]
    if name not in defined:
        hint = f"; {suggestion(name, defined)}" if defined else ""
        raise table.error("driver", f"{module}.py has no {name}{hint}")
    wanted = set(imported_by(trees[module]))
    while wanted:
        other = wanted.pop()
        if other not in {*trees, *_TAKEN} and (table.folder / f"{other}.py").is_file():
            trees[other] = _parse(table, other)
            wanted.update(imported_by(trees[other]))
    return tuple(table.folder / f"{found}.py" for found in sorted(trees))


def _parse(table: Table, module: str) -> ast.Module:
    path = table.folder / f"{module}.py"
    if not path.is_file():
        raise table.error("driver", f"there is no {path.name} beside the profile")
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise ValueError(f"over {_MOST_BYTES // 1024} KB, which no board can compile")
        return ast.parse(path.read_bytes(), path.name)
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise table.error("driver", f"{path.name}: {error or 'nested too deeply'}") from None
