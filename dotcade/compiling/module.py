"""A module on its way through the build."""

import ast
from dataclasses import dataclass, field
from functools import cached_property

from dotcade.compiling.scopes import Mention, mentions_in
from dotcade.errors import UserError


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

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.tree)

    def changed(self) -> None:
        vars(self).pop("nodes", None)
        vars(self).pop("mentions", None)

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
