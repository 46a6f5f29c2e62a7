"""Finds the names that must stay as they are written."""

import ast
import builtins
import io
import re
from collections.abc import Iterator
from types import GeneratorType

from dotcade.compiling.module import Function, Module, bound_by, in_scope
from dotcade.kit.circuitpython import METHODS, MODULES

_OURS = ("firmware", "hal", "boards")
_TYPES = (*METHODS, io.FileIO, io.TextIOWrapper, GeneratorType, OSError, StopIteration, re.Match)
PYTHONS_OWN = frozenset(dir(builtins)).union(
    *map(dir, (*_TYPES, re.Pattern, property, slice)), *MODULES.values(), *METHODS.values()
)
_BY_NAME = ("getattr", "setattr", "hasattr", "delattr")
_KEEPS_WORDS_WHOLE = ("split", "rsplit", "partition", "rpartition")


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def spelled_out(module: Module) -> set[str]:
    """The words in a module's strings, any of which may reach a name through `getattr`.

    That covers every name that is looked up, since one that is put together is refused.
    """
    nodes = module.nodes
    outside = _outside_imports(nodes)
    for node in nodes:
        match node:
            case ast.ImportFrom(names=[ast.alias("*")]):
                raise module.refuse(node, "name what it imports")
            case ast.Call(ast.Name(call), [owner, name, *_]) if call in _BY_NAME:
                if _root(owner) not in outside and _is_put_together(name, node, module):
                    raise module.refuse(node, f"spell out the whole name that {call} looks up")
            case ast.Call(ast.Name("globals" | "locals" | "vars" | "dir")):
                raise module.refuse(node, "reach each name by itself")
            case ast.Attribute(attr="__dict__"):
                raise module.refuse(node, "reach each name by itself")
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return words_in(" ".join(str(text) for text in texts if isinstance(text, str | bytes)))


def exposed(module: Module) -> Iterator[str]:
    """The names that a module shares with code that the build does not see."""
    yield from (module.name, *module.name.split("."))
    yield from filter(module.offers, _defined_at_top(module))
    nodes = module.nodes
    outside = _outside_imports(nodes)
    yield from outside
    # Only the firmware is sure never to touch an object of the hardware's.
    drives_hardware = not module.name.startswith("firmware.")
    for node in nodes:
        match node:
            case ast.keyword(str(name)):
                yield name
            case ast.Attribute(owner, name):
                if _root(owner) in outside or (drives_hardware and not name.startswith("_")):
                    yield name
            case ast.ClassDef(name, bases):
                yield from filter(module.offers, members(node))
                if any(ast.unparse(base).endswith(("Error", "Exception")) for base in bases):
                    yield name  # The error screen shows it.
        if isinstance(node, Function) and module.offers(getattr(node, "name", "lambda")):
            yield from (argument.arg for argument in node.args.args + node.args.kwonlyargs)


def members(owner: ast.ClassDef) -> set[str]:
    found = {name for node in in_scope(owner) if (name := bound_by(node))}
    attributes = (node for node in ast.walk(owner) if isinstance(node, ast.Attribute))
    return found | {node.attr for node in attributes if is_own_attribute(node)}


def is_own_attribute(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Name("self"), _, ast.Store()):
            return True
    return False


def _defined_at_top(module: Module) -> Iterator[str]:
    """An import counts only if the module has no use for it, or imports it `as` itself."""
    used = {node.id for node in module.nodes if isinstance(node, ast.Name)}
    for node in in_scope(module.tree):
        name = bound_by(node)
        borrowed = isinstance(node, ast.alias) and name in used and node.asname != node.name
        if name and not borrowed:
            yield name


def _outside_imports(nodes: list[ast.AST]) -> set[str]:
    aliases = []
    for node in nodes:
        if isinstance(node, ast.Import):
            aliases += [alias for alias in node.names if alias.name.split(".")[0] not in _OURS]
        elif isinstance(node, ast.ImportFrom) and not node.level:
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
            if isinstance(function, Function) and lookup in ast.walk(function)
            for node in ast.walk(function)
            if isinstance(node, ast.Assign | ast.NamedExpr)
            and name.id in map(bound_by, ast.walk(node))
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
