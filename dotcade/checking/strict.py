"""Runs a game's code so that what depends on a value's type is judged as a board would."""

import ast
import builtins
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from dotcade.checking.circuitpython import METHODS, METHODS_WITH_KEYWORDS, with_cure
from dotcade.kit.folder import DATA_SUFFIXES
from dotcade.kit.text_files import open_for_game

_NAME = "_strict_"
_METHOD_NAMES = {name for kind in METHODS for name in dir(kind) if not name.startswith("_")}
_SEARCHES = ("count", "find", "index", "rfind", "rindex")
_LINES_AN_ITEM = 0.5  # Searching a list takes a Pico 2.4 microseconds an item.


class Strict(ast.NodeTransformer):
    """`visit` reroutes such operations through this object, which reports them and goes on."""

    def __init__(
        self,
        data_files: Collection[Path],
        report: Callable[[str], None],
        charge: Callable[[float], None],
    ) -> None:
        self._data_files = data_files
        self._report = report
        self._charge = charge
        setattr(builtins, _NAME, self)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        match node.slice:
            case ast.Slice(step=step) if step and ast.unparse(step) != "1":
                reading = ast.Constant(isinstance(node.ctx, ast.Load))
                node.value = rerouted(_NAME, "stepped", node.value, reading)
            case _ if isinstance(node.ctx, ast.Del):
                node.value = rerouted(_NAME, "shortened", node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node.ops:
            case [ast.In()]:
                return rerouted(_NAME, "contains", node.left, node.comparators[0])
            case [ast.NotIn()]:
                found = rerouted(_NAME, "contains", node.left, node.comparators[0])
                return ast.copy_location(ast.UnaryOp(ast.Not(), found), node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(value=owner, attr=name) if name in _METHOD_NAMES:
                node.func = rerouted(_NAME, "method", owner, ast.Constant(name))
            case ast.Name(id="open"):
                node.func = rerouted(_NAME, "opener", node.func)
        return node

    def stepped(self, value: Any, reading: bool) -> Any:
        if type(value) in METHODS and not (reading and type(value) in (list, range)):
            self._report("on a board, a slice may have a step only when a list is read")
        return value

    def shortened(self, value: Any) -> Any:
        if type(value) is bytearray:
            self._report("a board cannot delete from a bytearray; use a list")
        return value

    def contains(self, item: Any, container: Any) -> bool:
        if type(container) is bytearray and isinstance(item, int):
            self._report("a board cannot look for a number in a bytearray; use a list")
        found = item in container
        if type(container) in (list, tuple):
            self._charge((container.index(item) if found else len(container)) * _LINES_AN_ITEM)
        return found

    def method(self, owner: Any, name: str) -> Any:
        method, kind = getattr(owner, name), type(owner)
        if kind not in METHODS:
            return method

        def call(*arguments: Any, **keywords: Any) -> Any:
            first = type(arguments[0]) if arguments else None
            if name not in METHODS[kind]:
                self._report(with_cure(f"a board has no {kind.__name__}.{name}()", name))
            elif keywords and name not in METHODS_WITH_KEYWORDS:
                self._report(f"a board's {name}() takes no keywords")
            elif name in ("startswith", "endswith") and first is tuple:
                self._report(f"a board's {name}() takes one string, not a tuple")
            elif kind in (bytes, bytearray) and name in _SEARCHES and first is int:
                self._report(f"a board's {kind.__name__}.{name}() takes no number; use a list")
            return method(*arguments, **keywords)

        return call

    def opener(self, function: Any) -> Any:
        def call(file: str, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
            if set(mode) & set("wax+"):
                raise OSError("a board's drive is read-only; the console saves the game itself")
            if not Path(file).is_absolute():
                raise OSError(f"a board would not find {file}; use __file__ to name its folder")
            if Path(file).is_file() and Path(file).resolve() not in self._data_files:
                kinds = ", ".join(DATA_SUFFIXES)
                self._report(f"{Path(file).name} is not copied to a board: only {kinds} files are")
            return function(file, mode, *arguments, **keywords)

        return call if function is open_for_game else function


def rerouted(owner: str, operation: str, *arguments: ast.expr) -> ast.expr:
    """A call of a method of the object that is among the builtins as `owner`."""
    function = ast.Attribute(ast.Name(owner, ast.Load()), operation, ast.Load())
    call = ast.copy_location(ast.Call(function, list(arguments), []), arguments[0])
    return ast.fix_missing_locations(call)
