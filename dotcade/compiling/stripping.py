"""Drops what only a reader or the type checker needs."""

import ast

from dotcade.compiling.walking import Transformer

_FLAG = "TYPE_CHECKING"


def strip(tree: ast.Module) -> None:
    _Stripper().visit(tree)


class _Stripper(Transformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if _is_flag(node.targets[0]) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        for_checker = _is_flag(node.test)
        self.generic_visit(node)
        return node.orelse if for_checker else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(False) if _is_flag(node) else node

    def visit_Assert(self, node: ast.Assert) -> ast.AST | None:
        """One with no message narrows a type. One with a message is meant to be seen."""
        binds = any(isinstance(part, ast.NamedExpr) for part in ast.walk(node))
        return self.generic_visit(node) if node.msg or binds else None

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value:
            return self.generic_visit(
                ast.copy_location(ast.Assign([node.target], node.value), node)
            )
        node.annotation = ast.Constant(0)  # It makes no code, but tells what a class holds.
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | None:
        node.returns = None
        self.generic_visit(node)
        match node.body:
            case [ast.Raise(ast.Name("NotImplementedError"))]:
                return None  # Its absence says as much.
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node


def _is_flag(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == _FLAG
