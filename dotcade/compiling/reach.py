"""Finds what code outside the build can reach, and what is reached through strings."""

import ast
import builtins
import io
import re
from collections.abc import Iterator, Sequence
from types import GeneratorType

from dotcade.checking.circuitpython import METHODS, MODULES
from dotcade.compiling.module import Module
from dotcade.compiling.syntax import Definition, Function, bound_by
from dotcade.compiling.walking import walk

_OURS = ("firmware", "hal", "boards")
_FOR_HOSTS = "firmware.host."  # A host calls its functions and methods by name.
LIFETIMES = "firmware.memory.lifetimes"  # It names modules, and loads none.
_TYPES = (*METHODS, io.FileIO, io.TextIOWrapper, GeneratorType, OSError, StopIteration, re.Match)
# The rest of the names that every .mpy file may use without listing them.
_UNLISTED = ("const", "end", "key", "little", "main", "micropython", "self", "sep", "value")
PYTHONS_OWN = frozenset(dir(builtins)).union(
    *map(dir, (*_TYPES, re.Pattern, property, slice)),
    *MODULES.values(),
    *METHODS.values(),
    _UNLISTED,
)
_BY_NAME = ("getattr", "setattr", "hasattr", "delattr")
_KEEPS_WORDS_WHOLE = ("split", "rsplit", "partition", "rpartition")


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def mark_public(modules: Sequence[Module]) -> None:
    """The HAL, and each module with `__all__`."""
    for module in modules:
        module.is_public = "__all__" in module.bound or module.name.startswith("hal.")
        module.offered = set(filter(module.offers, _defined_at_top(module)))


def strings_in(module: Module) -> set[str]:
    """Any word in them may reach a name through `getattr`.

    That covers every name that is looked up, since one that is put together is refused.
    """
    outside = _outside_imports(module)
    for node in (*module.imports, *module.every(ast.Call), *module.every(ast.Subscript)):
        match node:
            case ast.ImportFrom(level=level, names=[alias, *_]) if level or alias.name == "*":
                raise module.refuse(node, "name the module and what it imports in full")
            case ast.Call(ast.Name(call), [owner, name, *_]) if call in _BY_NAME:
                if _root(owner) not in outside and _is_put_together(name, node, module):
                    raise module.refuse(node, f"spell out the whole name that {call} looks up")
            case ast.Subscript(ast.Attribute(attr="__dict__"), name) if _makes_text(name):
                raise module.refuse(node, "spell out the whole name")
            case ast.Call(ast.Name("globals" | "locals" | "vars" | "dir")):
                raise module.refuse(node, "reach each name by itself")
    values = (node.value for node in module.every(ast.Constant) if module.name != LIFETIMES)
    return {str(value) for value in values if isinstance(value, str | bytes)}


def called_by_hosts(module: Module) -> set[str]:
    functions = (node.name for node in module.every(ast.FunctionDef))
    names = functions if module.name.startswith(_FOR_HOSTS) else ()
    return {name for name in names if not name.startswith("_")}


def foreign_attributes(module: Module) -> Iterator[str]:
    """Those that it may be reading from an object that is not ours."""
    outside = _outside_imports(module) | set(_OURS)  # As in `hal.drivers.hub75`.
    # Only the firmware is sure never to touch an object of the hardware's.
    drives_hardware = not module.name.startswith("firmware.")
    for node in module.every(ast.Attribute):
        if _root(node) in outside or (drives_hardware and not node.attr.startswith("_")):
            yield node.attr


def _defined_at_top(module: Module) -> Iterator[str]:
    """An import counts only if the module has no use for it, or imports it `as` itself."""
    used = {node.id for node in module.every(ast.Name)}
    for statement in module.tree.body:
        for node in [statement] if isinstance(statement, Definition) else walk(statement):
            name = bound_by(node)
            borrowed = isinstance(node, ast.alias) and name in used and node.asname != node.name
            if name and not borrowed:
                yield name


def _outside_imports(module: Module) -> set[str]:
    aliases = []
    for node in module.imports:
        if isinstance(node, ast.Import):
            aliases += [alias for alias in node.names if alias.name.split(".")[0] not in _OURS]
        elif not node.level:
            aliases += node.names if (node.module or "").split(".")[0] not in _OURS else []
    return words_in(" ".join(f"{alias.name} {alias.asname or ''}" for alias in aliases))


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_put_together(name: ast.expr, lookup: ast.Call, module: Module) -> bool:
    """Follows a variable to what the function around the lookup assigns to it."""
    values = [name]
    if isinstance(name, ast.Name):
        values += [
            node.value
            for function in module.nodes
            if isinstance(function, Function) and lookup in walk(function)
            for node in walk(function)
            if isinstance(node, ast.Assign | ast.NamedExpr) and name.id in map(bound_by, walk(node))
        ]
    return any(map(_makes_text, values))


def _makes_text(node: ast.expr) -> bool:
    match node:
        case ast.BinOp() | ast.JoinedStr():
            return True
        case ast.Call(ast.Attribute(attr=method)):
            return method in dir(str) and method not in _KEEPS_WORDS_WHOLE
        case ast.IfExp():
            return _makes_text(node.body) or _makes_text(node.orelse)
        case ast.Tuple(items) | ast.BoolOp(values=items):
            return any(map(_makes_text, items))
    return False
