"""Writes the module that starts a profile's parts, since a board cannot read TOML. Desktop only."""

import ast
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from boards.memory import LEAST_KB
from boards.parts.calls import Call, Name, OnBoards
from boards.parts.imports import imported_by
from boards.parts.part import Input, Part
from boards.profile import Profile

SETTINGS_FILE = "boards/settings.py"
_LOADED_BY_NAME = ("hal/drivers/rewriting.py", "hal/drivers/bitmap_blitter.py")
_ROOT = Path(__file__).parent.parent


def build_files(profile: Profile) -> dict[str, bytes]:
    """The sources that start this build on a board: its settings, and the drivers that it uses."""
    own = {path.name: path for part in profile.parts for path in part.files()}
    files = {SETTINGS_FILE: settings_source(profile).encode("ascii")}
    wanted = ["boards/__init__.py", "boards/boot.py", "hal/drivers/__init__.py", *own]
    wanted += [*_LOADED_BY_NAME, *_needed_by(files[SETTINGS_FILE])]
    while wanted:
        name = wanted.pop()
        if name not in files:
            files[name] = own.get(name, _ROOT / name).read_bytes()
            wanted += _needed_by(files[name])
    return files


def settings_source(profile: Profile) -> str:
    """The profile as the module that boards/settings.pyi describes."""
    boards = profile.boards
    body: list[ast.stmt] = [
        ast.Expr(ast.Constant("Written by `dotcade flash`. Edit the profile, not this file.")),
        ast.Import([ast.alias("board")]),
    ]
    unlisted = [board for board in boards if not board.listed]
    if unlisted:
        mcus = tuple(sorted({board.chip.mcu for board in boards}))
        body += _statements(Call("boards.faults.check_board", mcus, _wiring(profile.parts)))
        buffers = sum(part.heap_bytes(unlisted[0]) for part in profile.parts)
        body += _statements(Call("boards.faults.check_heap", LEAST_KB + buffers // 1024))
    constants = {
        "PROFILE": profile.name,
        "SPEED": profile.speed,
        "LINEUP": tuple(profile.lineup) if any(profile.lineup) else None,
        "FLASH": (
            all(board.chip.nvm_appends for board in boards),
            any(board.chip.nvm_is_loaded for board in boards),
            all(board.chip.drive_is_external for board in boards),
        ),
    }
    body += [_assign(name, _expression(value)) for name, value in constants.items()]
    by_section: dict[str, list[Part]] = {}
    for part in profile.parts:
        by_section.setdefault(part.section, []).append(part)
    body += [
        _maker("display", by_section.pop("display"), profile),
        _maker("buzzer", by_section.pop("buzzer", []), profile),
        _maker("buttons", by_section.pop(Input.section), profile),
    ]
    rest = [_start(f"console.{name}", part, profile) for name, (part,) in by_section.items()]
    body.append(_function("attach", rest or [ast.Pass()], "console"))
    source = ast.unparse(ast.fix_missing_locations(ast.Module(body, []))) + "\n"
    return source.encode("ascii", "backslashreplace").decode()


def _maker(name: str, parts: Sequence[Part], profile: Profile) -> ast.stmt:
    """A function that starts these parts and returns them as one."""
    names = [name] if len(parts) == 1 else [f"input_{n + 1}" for n in range(len(parts))]
    body = [_start(target, part, profile) for target, part in zip(names, parts)]
    if not parts:
        body += _statements(Call("hal.drivers.no_buzzer.NoBuzzer"), name)
    elif len(parts) > 1:
        body += _statements(Call("hal.drivers.mixed.MixedButtons", *map(Name, names)), name)
    return _function(name, [*body, ast.Return(ast.Name(name))])


def _start(target: str, part: Part, profile: Profile) -> ast.stmt:
    """Starts a part. A board names its keys if that fails; boards.pi does as much for a Pi."""
    starting = _statements(part.as_started(profile.boards), target)
    naming = Call("boards.faults.blame", Name("error"), part.key("kind"), _wiring([part]))
    reraise: list[ast.stmt] = [ast.Raise()]
    handling = reraise if profile.board.linux else _statements(naming) + reraise
    return ast.Try(starting, [ast.ExceptHandler(ast.Name("Exception"), "error", handling)], [], [])


def _wiring(parts: Sequence[Part]) -> str:
    """One long text, which a board frees with the module. It would keep short ones for ever."""
    by_key = groupby((wire for part in parts for wire in part.wires()), lambda wire: wire.key)
    return " ".join(f"{key}={','.join(wire.pin for wire in wires)}" for key, wires in by_key)


def _statements(call: Call, target: str | None = None) -> list[ast.stmt]:
    """The imports come only now, so that the panel's buffers are the first thing in the heap."""
    modules = {name.rpartition(".")[0] for name in _names(call)} - {"", "board"}
    imports = [ast.Import([ast.alias(module)]) for module in sorted(modules)]
    made = _expression(call)
    last = _assign(target, made) if target else ast.Expr(made)
    return [*imports, *(ast.Expr(_expression(first)) for first in call.before), last]


def _names(value: object) -> Iterator[str]:
    if isinstance(value, Name):
        yield value.name
    elif isinstance(value, Call):
        yield value.name
        yield from _names((*value.before, *value.arguments, *value.keywords.values()))
    elif isinstance(value, tuple):
        for item in value:
            yield from _names(item)


def _expression(value: object) -> ast.expr:
    match value:
        case Call():
            keywords = [ast.keyword(key, _expression(item)) for key, item in value.keywords.items()]
            return ast.Call(ast.Name(value.name), list(map(_expression, value.arguments)), keywords)
        case Name(name):
            return ast.Name(name)
        case OnBoards(ids):
            return ast.Compare(ast.Name("board.board_id"), [ast.In()], [_expression(ids)])
        case tuple():
            return ast.Tuple(list(map(_expression, value)))
        case str() | bytes() | int() | float() | None:
            return ast.Constant(value)
    raise TypeError(f"{value!r} cannot go to a board")


def _assign(target: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(target)], value)


def _function(name: str, body: list[ast.stmt], *parameters: str) -> ast.stmt:
    arguments = ast.arguments([], list(map(ast.arg, parameters)), None, [], [], None, [])
    return ast.FunctionDef(name, arguments, body, [])


def _needed_by(source: bytes) -> list[str]:
    """The files of boards/ and hal/drivers/ that it imports when it runs."""
    paths = (module.replace(".", "/") + ".py" for module in imported_by(ast.parse(source)))
    ours = [path for path in paths if path.startswith(("boards/", "hal/drivers/"))]
    return [path for path in ours if (_ROOT / path).is_file()]
