"""The habits of the desktop's Python that a board lacks, and a way to break each of them.

A sort keeps the order of its ties, every dict has an order, and `__name` is private to its class.
"""

import ast
import builtins
import re
import sys
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from dotcade.checking.finding import Finding
from dotcade.checking.strict import rerouted
from dotcade.kit.folder import MAIN, Folder

_NAME = "_habits_"
_TIES = (
    "the order of this sort's ties, or of the calls to its key, which a board does not keep; "
    "sort by a key that has no ties, such as (rank, index)"
)
_KEYS = "the order of this dict, which a board does not keep; walk sorted(the_dict), or use a list"
_PRIVATE = "{} being private to its class, which on a board it is not; give each its own name"
_PRIVATE_NAME = re.compile(r"__\w*[^\W_]_?")
# These walk their arguments. The last three are what kit.ordering calls.
_WALKERS = {"dict", "enumerate", "filter", "iter", "list", "map", "max", "min", "tuple", "zip"}
_WALKERS |= {
    "choice",
    "deque",
    "extend",
    "join",
    "reversed",
    "update",
    "_Dict",
    "_FrozenSet",
    "_Set",
}
_FIELDS_WITH_NAMES = ("arg", "attr", "id", "name", "value")


class Habit(NamedTuple):
    """One place where a game may rely on one. A `name` is a private one."""

    file: str
    line: int
    what: str
    name: str = ""

    def finding(self, reliant: str) -> Finding:
        return Finding(self.file, self.line, f"{reliant} depends on {self.what}", slow=True)


def private_names(modules: Mapping[str, bytes]) -> list[Habit]:
    """Each at its first line in the last class that has it, which is the likeliest subclass."""
    found = {}
    for file in sorted(modules, key=MAIN.__eq__):
        for kind in ast.walk(ast.parse(modules[file])):
            inside = ast.walk(kind) if isinstance(kind, ast.ClassDef) else ()
            nodes = (node for node in inside if not isinstance(node, ast.Constant))
            uses = [(vars(node)["lineno"], name) for node in nodes for _, name in _private_in(node)]
            for line, name in sorted(uses, reverse=True):
                found[name] = Habit(file, line, _PRIVATE.format(name), name)
    return list(found.values())


def _private_in(node: ast.AST) -> list[tuple[str, str]]:
    """Its fields that hold a private name. A string counts, for the sake of `getattr`."""
    fields = ((field, getattr(node, field, None)) for field in _FIELDS_WITH_NAMES)
    return [(f, name) for f, name in fields if type(name) is str and _PRIVATE_NAME.fullmatch(name)]


class Habits(ast.NodeTransformer):
    """A game that has been through `visit` notes those that it `met`, and lacks the `broken`.

    A broken order is reversed. Which order a board has matters only to a game that this changes.
    """

    def __init__(self, folder: Folder, broken: Collection[Habit] = ()) -> None:
        self.met: dict[Habit, None] = {}
        self._broken = broken
        self._files = {str(folder.path.resolve() / file): file for file in folder.modules()}
        self._shared = {habit.name for habit in broken}
        setattr(builtins, _NAME, self)

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        for field, name in _private_in(node):
            if name in self._shared:
                setattr(node, field, f"_shared{name}")
        match node:
            case ast.For() | ast.comprehension():
                node.iter = rerouted(_NAME, "walked", node.iter)
            case ast.Starred(ctx=ast.Load()) | ast.YieldFrom():
                node.value = rerouted(_NAME, "walked", node.value)
            case ast.Assign(targets=[ast.Tuple() | ast.List()], value=ast.Name() | ast.Attribute()):
                node.value = rerouted(_NAME, "walked", node.value)
            case ast.Call(ast.Attribute(owner, "keys" | "values" | "items") as method, []):
                method.value = rerouted(_NAME, "walked", owner)
            case ast.Call(ast.Attribute(owner, "popitem") as method, []):
                method.value = rerouted(_NAME, "popped", owner)
            case ast.Call(ast.Attribute(owner, "sort") as method, []):
                method.value = rerouted(_NAME, "to_sort", owner)
            case ast.Call(ast.Name("sorted")):
                node.func = rerouted(_NAME, "sorter", node.func)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), given) if name in _WALKERS:
                node.args = [
                    each if isinstance(each, ast.Starred) else rerouted(_NAME, "walked", each)
                    for each in given
                ]
        return node

    def walked(self, value: Any) -> Any:
        """The dicts that the game writes out are ordered ones by now. Those of `json` are not."""
        if type(value) is dict and len(value) > 1 and self._is_broken(_KEYS):
            return dict(reversed(value.items()))
        return value

    def popped(self, value: Any) -> Any:
        if type(value) is dict and len(value) > 1 and self._is_broken(_KEYS):
            first = next(iter(value))
            value[first] = value.pop(first)
        return value

    def to_sort(self, value: Any) -> Any:
        if type(value) is list and len(value) > 1 and self._is_broken(_TIES):
            value.reverse()
        return value

    def sorter(self, function: Any) -> Any:
        if function is sorted and self._is_broken(_TIES):
            return lambda items, **how: function(list(items)[::-1], **how)
        return function

    def _is_broken(self, what: str) -> bool:
        caller = sys._getframe(2)
        habit = Habit(self._files.get(caller.f_code.co_filename, MAIN), caller.f_lineno, what)
        self.met[habit] = None
        return habit in self._broken
