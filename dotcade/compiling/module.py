"""A module on its way through the build, and the questions that each step asks of it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from dotcade.errors import UserError

_PRIVATE = ("firmware.shell.", "firmware.screens.", "firmware.session.")
_PUBLIC_AMONG_THEM = "firmware.shell.remote"
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass
class Module:
    path: str  # On the drive.
    tree: ast.Module

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Call `changed` after an edit to the tree."""
        return list(ast.walk(self.tree))

    def changed(self) -> None:
        vars(self).pop("nodes", None)

    @property
    def name(self) -> str:
        return self.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")

    @property
    def is_private(self) -> bool:
        return f"{self.name}.".startswith(_PRIVATE) and self.name != _PUBLIC_AMONG_THEM

    def offers(self, name: str) -> bool:
        """Whether code from outside the build may use this name, if the module defines it."""
        return not self.is_private and (not name.startswith("_") or name.endswith("__"))

    def refuse(self, node: ast.stmt | ast.expr, fault: str) -> UserError:
        return UserError(f"{self.path}:{node.lineno} cannot be compiled: {fault}, or use --source")


def bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name) | ast.ExceptHandler(name=name):
            return name
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.alias(name, asname):
            return asname or name.partition(".")[0]
    return None


def in_scope(scope: ast.Module | ast.ClassDef) -> Iterator[ast.AST]:
    """What runs in the body itself: of a function or class there, all but its own body."""
    waiting: list[ast.AST] = list(scope.body)
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, ast.ClassDef):
            waiting += [*node.bases, *node.decorator_list]
        elif isinstance(node, Function):
            waiting += [*node.args.defaults, *filter(None, node.args.kw_defaults)]
            waiting += getattr(node, "decorator_list", [])
        else:
            waiting += ast.iter_child_nodes(node)
