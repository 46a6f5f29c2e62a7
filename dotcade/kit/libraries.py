"""The libraries in a game's lib folder, which it imports by their plain names.

They stay inside the game's package, so each game has its own versions and takes them away with it.
"""

import ast
from collections.abc import Mapping
from pathlib import Path

from dotcade.checking.circuitpython import MODULES

LIB = "lib"
_FOUND_FIRST = {*MODULES, "firmware", "hal"}


def may_be_library(module: str) -> bool:
    return module.partition(".")[0] not in _FOUND_FIRST


def libraries_in(game: Path) -> list[str]:
    """With those that are only there compiled, so that importing one can say so."""
    paths = (game / LIB).glob("*")
    names = {path.stem for path in paths if path.is_dir() or path.suffix in (".py", ".mpy")}
    return sorted(filter(may_be_library, filter(str.isidentifier, names)))


def redirect_imports(tree: ast.Module, homes: Mapping[str, str]) -> bool:
    """`homes` gives the package that holds each library. Whether the module had to change."""
    rewriter = _Rewriter(homes)
    rewriter.visit(tree)
    return rewriter.changed


class _Rewriter(ast.NodeTransformer):
    def __init__(self, homes: Mapping[str, str]) -> None:
        self.changed = False
        self._homes = homes

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if node.module and not node.level:
            node.module = self._in_full(node.module)
        return node

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        statements: list[ast.stmt] = []
        for alias in node.names:
            top = alias.name.partition(".")[0]
            if top not in self._homes:
                statements.append(ast.Import([alias]))
                continue
            statements.append(self._bound(alias.name, alias.asname or top))
            if alias.name != top and not alias.asname:  # `import a.b` loads b, and gives a.
                statements.append(self._bound(top, top))
        return [ast.fix_missing_locations(ast.copy_location(each, node)) for each in statements]

    def _bound(self, module: str, name: str) -> ast.stmt:
        package, _, last = self._in_full(module).rpartition(".")
        return ast.ImportFrom(package, [ast.alias(last, name)], 0)

    def _in_full(self, module: str) -> str:
        home = self._homes.get(module.partition(".")[0])
        self.changed |= bool(home)
        return f"{home}.{module}" if home else module
