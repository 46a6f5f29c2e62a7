"""Turns a changed tree back into source, with each statement on the line where it began."""

import ast
from collections.abc import Iterator

from dotcade.compiling.walking import Transformer, children

_Statement = ast.stmt | ast.ExceptHandler


def source_of(tree: ast.Module) -> str:
    _Tidier().visit(tree)
    text = ast.unparse(tree)
    lines = [line.encode() for line in text.split("\n")]  # Columns count bytes.
    homes: dict[int, int] = {}
    for old, new in zip(_statements(tree), _statements(ast.parse(text)), strict=True):
        homes[_first_line(new)] = _first_line(old)
        if isinstance(new, ast.Assign) and isinstance(new.value, ast.Tuple) and new.value.elts:
            # In brackets, `a, b = b, a` would allocate a tuple.
            line, bracket = lines[new.lineno - 1], new.value.col_offset
            lines[new.lineno - 1] = line[:bracket] + line[bracket + 1 : -1]
    placed: list[str] = []
    for number, line in enumerate(lines, 1):
        home = homes.get(number)
        if home and home <= len(placed):  # It shared its line with the statement before.
            placed[-1] += (" " if placed[-1].endswith(":") else "; ") + line.decode().lstrip()
        elif line:
            placed += [""] * ((home or 0) - len(placed) - 1) + [line.decode()]
    return "".join(line + "\n" for line in placed)


def with_plain_strings(statement: ast.stmt) -> ast.AST:
    """Each f-string in it becomes a call of `format`."""
    return _Tidier().generic_visit(statement)


class _Tidier(Transformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Fills the blocks that the other steps have emptied."""
        super().generic_visit(node)
        if isinstance(node, _Statement) and getattr(node, "body", None) == []:
            node.body = [ast.copy_location(ast.Pass(), node)]  # type: ignore[union-attr]
        if isinstance(node, ast.Try) and not (node.handlers or node.finalbody):
            node.finalbody = [ast.Pass(lineno=0, col_offset=0)]
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        """A docstring would be printed on several lines."""
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return node if node.names else None

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """As a board reads an f-string anyway. Newer Pythons print them in ways that it cannot."""
        values: list[ast.expr] = []
        template = ast.Constant(self._template(node, values))
        return ast.Call(ast.Attribute(template, "format", ast.Load()), values, [])

    def _template(self, node: ast.JoinedStr, values: list[ast.expr]) -> str:
        text = ""
        for part in node.values:
            if isinstance(part, ast.Constant):
                text += str(part.value).replace("{", "{{").replace("}", "}}")
            elif isinstance(part, ast.FormattedValue):
                values.append(self.visit(part.value))
                text += "{" if part.conversion < 0 else "{!" + chr(part.conversion)
                if isinstance(part.format_spec, ast.JoinedStr):
                    text += ":" + self._template(part.format_spec, values)
                text += "}"
        return text


def _statements(node: ast.AST) -> Iterator[_Statement]:
    for child in children(node):
        if isinstance(child, _Statement):
            yield child
            yield from _statements(child)


def _first_line(node: _Statement) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
