"""Finds the modules, functions and methods that code uses and a board lacks."""

import ast
import builtins
from collections.abc import Collection, Iterator

from dotcade.checking.circuitpython import METHODS, MODULES, TAKE_NO_KEYWORDS, with_cure

_ANNOTATIONS = ("annotation", "returns")
_GENERICS = ("dict", "frozenset", "list", "set", "tuple", "type")
# Whatever their object is, unless a class of the program's own defines them.
_MISSING_METHODS = {name for kind in (str, bytes, int, float) for name in dir(kind)}.difference(
    *METHODS.values()
)


def running_nodes(tree: ast.AST) -> Iterator[ast.AST]:
    """All but annotations and what is only for a type checker."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        match node:
            case ast.If(test=ast.Name(id="TYPE_CHECKING")):
                waiting += [node.test, *node.orelse]
                continue
        for field, value in ast.iter_fields(node):
            if field not in _ANNOTATIONS:
                children = value if isinstance(value, list) else [value]
                waiting += [child for child in children if isinstance(child, ast.AST)]


def defined_names(tree: ast.AST) -> set[str]:
    """Every variable, parameter, function and attribute that is set anywhere, imports apart."""
    names = set()
    for node in running_nodes(tree):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.Attribute(attr=name, ctx=ast.Store())
                | ast.arg(arg=name)
            ):
                names.add(name)
            case ast.alias():
                pass
            case _ if isinstance(getattr(node, "name", None), str):
                names.add(vars(node)["name"])
    return names


class MissingNames:
    """`importable` are the packages beyond the standard ones; `own` the program's own names."""

    def __init__(self, tree: ast.Module, importable: Collection[str], own: Collection[str]) -> None:
        self._nodes = list(running_nodes(tree))
        self._importable = importable
        self._own = own
        self._defined = defined_names(tree)
        self._imports: dict[str, str] = {}  # The full name behind each imported one.
        self._guarded: set[ast.AST] = set()
        for node in self._nodes:
            match node:
                case ast.Import(names=aliases):
                    for alias in aliases:
                        top = alias.name.partition(".")[0]
                        self._imports[alias.asname or top] = alias.name if alias.asname else top
                case ast.ImportFrom(module=module, names=aliases, level=level):
                    for alias in aliases:
                        full = f"{'.' * level}{module}.{alias.name}"
                        self._imports[alias.asname or alias.name] = full
                case ast.Try(body=body, handlers=handlers) if any(map(_catches_import, handlers)):
                    self._guarded.update(body)

    def __iter__(self) -> Iterator[tuple[int, str]]:
        for node in self._nodes:
            if isinstance(node, ast.stmt | ast.expr) and node not in self._guarded:
                for fault in self._faults(node):
                    yield node.lineno, fault

    def _faults(self, node: ast.AST) -> Iterator[str]:
        match node:
            case ast.Import(names=aliases):
                for alias in aliases:
                    yield from self._module(alias.name)
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                yield from self._module(module)
                for alias in aliases:
                    yield from _member(module, alias.name)
            case ast.Attribute(value=owner, attr=name, ctx=ast.Load()):
                yield from _member(self._full_name(owner), name)
            case ast.Name(id=name, ctx=ast.Load()) if self._full_name(node) == f"builtins.{name}":
                if hasattr(builtins, name):
                    yield from _member("builtins", name)
                else:
                    yield f"{name} is not defined"
            case ast.Subscript(value=ast.Name(id=name) as value) if name in _GENERICS:
                if self._full_name(value) == f"builtins.{name}":
                    yield f"a board allows {name}[...] only in an annotation"
            case ast.Call():
                yield from self._call(node)

    def _full_name(self, node: ast.expr) -> str:
        """Empty for anything that the module may have made itself."""
        match node:
            case ast.Name(id=name) if name not in self._defined and not name.startswith("__"):
                unknown = "*" in self._imports and not hasattr(builtins, name)
                return self._imports.get(name, "" if unknown else f"builtins.{name}")
            case ast.Attribute(value=owner, attr=name) if self._full_name(owner):
                return f"{self._full_name(owner)}.{name}"
        return ""

    def _module(self, module: str) -> Iterator[str]:
        inside = any(f"{module}.".startswith(f"{package}.") for package in self._importable)
        if module not in MODULES and not inside:
            yield with_cure(f"{module} is not a module that boards and the desktop share", module)

    def _call(self, call: ast.Call) -> Iterator[str]:
        module, _, function = self._full_name(call.func).rpartition(".")
        match module, function, call.func:
            case "builtins", "next", _ if len(call.args) > 1:
                yield "a board's next() takes no default; catch StopIteration"
            case "builtins", "input", _:
                yield "input() would stop the console; buttons arrive in the view's press()"
            case "builtins", _, _ if function in TAKE_NO_KEYWORDS and call.keywords:
                yield f"a board's {function}() takes no keywords"
            case "collections", "deque", _ if len(call.args) < 2 or call.keywords:
                yield "a board's deque needs its greatest length, as in deque((), 100)"
            case "", _, ast.Attribute(attr="startswith" | "endswith" as name) if any(
                isinstance(argument, ast.Tuple) for argument in call.args
            ):
                yield f"a board's {name}() takes one string, and no tuple"
            case "", _, ast.Attribute(attr=name) if name in _MISSING_METHODS:
                if name not in self._own and not name.startswith("__"):
                    yield with_cure(f"a board has no method {name}()", name)


def _member(module: str, name: str) -> Iterator[str]:
    if module in MODULES and name not in MODULES[module] and name[0] not in "_*":
        yield with_cure(f"a board has no {f'{module}.{name}'.removeprefix('builtins.')}", name)


def _catches_import(handler: ast.ExceptHandler) -> bool:
    return handler.type is not None and "ImportError" in ast.unparse(handler.type)
