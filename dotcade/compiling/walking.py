"""Walks over trees as `ast` does, but faster: that is most of a build's work.

They pass over operators and contexts, which no step visits.
"""

import ast
from typing import Any

_PASSED_OVER = ("ctx", "op", "ops", "id", "attr", "type_comment", "kwd_attrs")
_FIELDS = {
    kind: tuple(name for name in kind._fields if name not in _PASSED_OVER)
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
} | dict.fromkeys((ast.Constant, ast.Global, ast.Nonlocal), ())
_VISITORS = {kind: f"visit_{kind.__name__}" for kind in _FIELDS}


def children(node: ast.AST) -> list[ast.AST]:
    found: list[ast.AST] = []
    _add_children([node], found)
    return found


def walk(tree: ast.AST) -> list[ast.AST]:
    nodes = [tree]
    _add_children(nodes, nodes)
    return nodes


def _add_children(nodes: list[ast.AST], found: list[ast.AST]) -> None:
    for node in nodes:
        for name in _FIELDS[type(node)]:
            value = getattr(node, name, None)
            if type(value) is list:
                found += filter(None, value)
            elif type(value) in _FIELDS:
                found.append(value)  # type: ignore[arg-type]


class Transformer(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        return getattr(self, _VISITORS[type(node)], self.generic_visit)(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        for name in _FIELDS[type(node)]:
            old = getattr(node, name, None)
            if old and type(old) in _FIELDS:
                setattr(node, name, self.visit(old))
            elif old and type(old) is list:
                new: list[Any] = []
                for item in old:  # A dict's keys and a function's defaults may hold None.
                    result = self.visit(item) if item else [None]
                    if isinstance(result, list):
                        new += result
                    elif result:
                        new.append(result)
                old[:] = new
        return node
