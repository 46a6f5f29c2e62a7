"""What a module needs beside it on a board."""

import ast
from collections.abc import Iterator


def imported_by(node: ast.AST) -> Iterator[str]:
    """Every name that may be a module that it imports, but for type checking alone."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported_by(child)
