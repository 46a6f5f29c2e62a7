"""Writes in each constant number or short string, so that its name need not exist."""

import ast
import operator
from collections.abc import Callable, Iterator, Sequence

from dotcade.compiling.module import Module
from dotcade.compiling.walking import Transformer

_SMALL = range(-(1 << 30), 1 << 30)  # A larger number is an object, which is better shared.
_LONGEST_TEXT = 10  # So is a longer string.
_OPERATORS: dict[type, Callable[..., int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}


def inline_constants(modules: Sequence[Module]) -> None:
    """A constant is a name in capitals that its module binds once, at its top level.

    Each definition is left as one name and its literal value.
    """
    attributes = (node for module in modules for node in module.every(ast.Attribute))
    changed = {node.attr for node in attributes if not _is_load(node)}
    scopes: dict[str, _Constants] = {}
    scopes |= {module.name: _Constants(module, scopes, changed) for module in modules}
    for module in modules:
        scopes[module.name].visit(module.tree)
        module.changed()


class _Constants(Transformer):
    def __init__(self, module: Module, scopes: dict[str, "_Constants"], changed: set[str]) -> None:
        self._scopes = scopes
        bindings = module.bound
        self._imports = {
            name: (node.module or "", alias.name)
            for node in module.every(ast.ImportFrom)
            for alias in node.names
            if bindings[name := alias.asname or alias.name] == 1
        }
        self._definitions = {
            name: value
            for statement in module.tree.body
            for name, value in _pairs(statement)
            if name.isupper() and bindings[name] == 1 and name not in changed
        }

    def value_of(self, name: str) -> int | str | None:
        if name in self._definitions:
            value = self._evaluate(self._definitions[name])
            if isinstance(value, str):
                return value if len(value.encode()) <= _LONGEST_TEXT else None
            return value if value is not None and value in _SMALL else None
        home, original = self._imports.get(name, ("", ""))
        scope = self._scopes.get(home, self)
        return None if scope is self else scope.value_of(original)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.Assign]:
        values = {name: self.value_of(name) for name, _ in _pairs(node)}
        if not values or None in values.values():
            return self.generic_visit(node)
        return [
            ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], _literal(value)), node)
            for name, value in values.items()
            if value is not None
        ]

    def visit_Name(self, node: ast.Name) -> ast.AST:
        value = self.value_of(node.id) if _is_load(node) else None
        return node if value is None else _literal(value)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        value = self._evaluate(node) if _is_load(node) else None
        return self.generic_visit(node) if value is None else _literal(value)

    def _evaluate(self, node: ast.expr) -> int | str | None:
        match node:
            case ast.Constant(int(value) | str(value)) if not isinstance(value, bool):
                return value
            case ast.Name(name):
                return self.value_of(name)
            case ast.Attribute(ast.Name(name), attribute) if name in self._imports:
                home = self._scopes.get(".".join(self._imports[name]))
                return home.value_of(attribute) if home else None
            case ast.UnaryOp(sign, operand):
                return self._apply(sign, operand)
            case ast.BinOp(left, operation, right):
                return self._apply(operation, left, right)
        return None

    def _apply(self, operation: ast.AST, *operands: ast.expr) -> int | None:
        values = [self._evaluate(operand) for operand in operands]
        function = _OPERATORS.get(type(operation))
        return function(*values) if function and all(type(v) is int for v in values) else None


def _is_load(node: ast.Name | ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Load)


def _pairs(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """Each name that a statement assigns, with its value."""
    match statement:
        case ast.Assign([ast.Name(name)], value):
            yield name, value
        case ast.Assign([ast.Tuple(targets)], value):
            names = [target.id for target in targets if isinstance(target, ast.Name)]
            values: list[ast.expr] = []
            match value:
                case ast.Tuple(items):
                    values = items
                case ast.Call(ast.Name("range"), [ast.Constant()]):
                    values = list(map(_literal, range(len(targets))))
                case ast.Call(ast.Name("range"), [ast.Constant(int(first)), ast.Constant()]):
                    values = list(map(_literal, range(first, first + len(targets))))
            if len(names) == len(targets) == len(values):
                yield from zip(names, values, strict=True)


def _literal(value: int | str) -> ast.expr:
    if isinstance(value, int) and value < 0:
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    return ast.Constant(value)
