"""A module on its way through the build, and the questions that each step asks of it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from dotcade.errors import UserError

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(eq=False)
class Module:
    path: str  # On the drive.
    tree: ast.Module
    is_public: bool = False  # Whether code that the build never sees may use it.
    offered: set[str] = field(default_factory=set)  # Its names that such code may import.

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Call `changed` after an edit to the tree."""
        return list(ast.walk(self.tree))

    def changed(self) -> None:
        vars(self).pop("nodes", None)

    @cached_property
    def name(self) -> str:
        return self.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")

    @property
    def is_package(self) -> bool:
        return self.path.endswith("/__init__.py")

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    def offers(self, name: str) -> bool:
        return self.is_public and (not name.startswith("_") or name.endswith("__"))

    def refuse(self, node: ast.stmt | ast.expr, fault: str) -> UserError:
        return UserError(f"{self.path}:{node.lineno} cannot be compiled: {fault}, or use --source")


def bound_by(node: ast.AST) -> str | None:
    """`import a.b` is left out, since nothing can give its `a` another name."""
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name) | ast.ExceptHandler(name=name):
            return name
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.alias(name, asname):
            return asname or (None if "." in name else name)
    return None


def imported_by(node: ast.AST) -> Iterator[str]:
    """The modules that a statement may import: `from a import b` gives both a and a.b."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module or ""
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
