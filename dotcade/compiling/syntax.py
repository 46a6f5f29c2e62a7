"""Questions about a node that several steps ask."""

import ast
from collections.abc import Iterator
from typing import get_args

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
BINDERS = frozenset(get_args(Definition | ast.Name | ast.arg | ast.ExceptHandler | ast.alias))


def bound_by(node: ast.AST) -> str | None:
    """`import a.b` is left out, since nothing can give its `a` another name."""
    if type(node) is ast.Name:  # By far the commonest, and `match` is slow.
        return None if isinstance(node.ctx, ast.Load) else node.id
    if type(node) not in BINDERS:
        return None
    match node:
        case ast.arg(name) | ast.ExceptHandler(name=name):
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
