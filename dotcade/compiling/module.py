"""A module on its way through the build."""

import ast
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from dotcade.compiling.scopes import Mention, mentions_in
from dotcade.compiling.syntax import BINDERS, bound_by
from dotcade.compiling.walking import walk
from dotcade.errors import UserError

_Node = TypeVar("_Node", bound=ast.AST)


@dataclass(eq=False)
class Module:
    path: str  # On the drive.
    tree: ast.Module
    is_public: bool = False  # Whether code that the build never sees may use it.
    offered: set[str] = field(default_factory=set)  # Its names that such code may import.
    source: str = ""  # The path that tracebacks give, if that is another.

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Call `changed` after an edit to the tree."""
        return walk(self.tree)

    def every(self, kind: type[_Node]) -> list[_Node]:
        """Those of its nodes."""
        return self._by_kind[kind]

    @cached_property
    def imports(self) -> list[ast.Import | ast.ImportFrom]:
        return [n for n in self.nodes if type(n) is ast.Import or type(n) is ast.ImportFrom]

    @cached_property
    def bound(self) -> Counter[str | None]:
        """How often it binds each name, in any scope."""
        return Counter(bound_by(node) for node in self.nodes if type(node) in BINDERS)

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        found = defaultdict(list)
        for node in self.nodes:
            found[type(node)].append(node)
        return found

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.tree)

    def changed(self) -> None:
        for name in ("nodes", "imports", "bound", "_by_kind", "mentions"):
            vars(self).pop(name, None)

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
