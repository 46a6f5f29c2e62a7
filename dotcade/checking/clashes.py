"""Finds the names in a maker's classes that the kit's own classes have a use for."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

# The attributes that are the maker's to set.
_MAKERS = {"columns", "rows", "looks", "symbols", "cursor", "wraps", "legal_only"}
_MAKERS |= {"result", "turn", "score", "music", "move"}


class Clash(NamedTuple):
    path: str
    line: int
    message: str


def clashes_in(package: str) -> list[Clash]:
    """Of a game that has been imported."""
    found = []
    for name, module in list(sys.modules.items()):
        if f"{name}.".startswith(f"{package}.") and (path := getattr(module, "__file__", None)):
            with open(path, "rb") as file:
                tree = ast.parse(file.read())
            for node in tree.body:
                kind = getattr(module, getattr(node, "name", ""), None)
                if isinstance(node, ast.ClassDef) and inspect.isclass(kind):
                    found += [Clash(path, *clash) for clash in _clashes_of(kind, node)]
    return sorted(found)


def _clashes_of(kind: type, node: ast.ClassDef) -> Iterator[tuple[int, str]]:
    bases = [base for base in kind.__mro__ if base.__module__.startswith("firmware.")]
    if not bases:
        return
    kits = set[str]().union(*map(_members_of, bases))
    seen = set()
    for part in sorted(_definitions(node), key=lambda part: part.lineno):
        name = _name_of(part)
        if name not in kits or name in seen or name.startswith("__"):
            continue
        theirs, own = getattr(bases[0], name, None), vars(kind).get(name)
        if isinstance(part, ast.FunctionDef):
            if isinstance(own, property) or _stands_in_for(own, theirs):
                continue
            what = f"{name}()"
        elif (name in _MAKERS and not callable(theirs)) or (callable(own) and callable(theirs)):
            continue
        else:
            what = f"self.{name}" if isinstance(part, ast.Attribute) else name
        seen.add(name)
        use = f"the method {name}{_arguments_of(theirs)}" if callable(theirs) else f"the {name}"
        yield part.lineno, f"{what} hides {use} of {bases[0].__name__}; give yours another name"


def _definitions(node: ast.ClassDef) -> Iterator[ast.expr | ast.stmt]:
    """Its methods, its attributes, and what its methods set on `self`."""
    for statement in node.body:
        is_method = isinstance(statement, ast.FunctionDef)
        if is_method:
            yield statement
        for part in ast.walk(statement):
            match part:
                case ast.Attribute(ast.Name("self"), _, ast.Store()):
                    yield part
                case ast.Name(ctx=ast.Store()) if not is_method:
                    yield part


def _name_of(part: Any) -> str:
    return str(getattr(part, "attr", None) or getattr(part, "id", None) or part.name)


def _members_of(base: type) -> set[str]:
    (node,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
    assert isinstance(node, ast.ClassDef)
    return set(map(_name_of, _definitions(node)))


def _stands_in_for(own: Any, theirs: Any) -> bool:
    """Whether a method takes what the kit passes to the one that it replaces."""
    if not inspect.isfunction(theirs):
        return False
    if not inspect.isfunction(own) or theirs.__name__ == "start":  # That takes the options.
        return True
    code = theirs.__code__
    try:
        if not code.co_flags & inspect.CO_VARARGS:
            inspect.signature(own).bind(*range(code.co_argcount))
    except TypeError:
        return False
    return True


def _arguments_of(method: Any) -> str:
    names = method.__code__.co_varnames[1 : method.__code__.co_argcount]
    return f"({', '.join(names)})"
