"""Writes each whole-number constant in where it is used, so that its name need not exist."""

import ast
import operator
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

from dotcade.compiling.module import Module, bound_by

_SMALL = range(-(1 << 30), 1 << 30)  # A larger number is an object, which is better shared.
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


def inline_constants(modules: Sequence[Module], reached: Collection[str]) -> None:
    """A constant is a name in capitals that its module binds once, at its top level.

    Its definition and imports go too, unless it is public, or `reached` from outside.
    """
    nodes = [node for module in modules for node in module.nodes]
    changed = {n.attr for n in nodes if isinstance(n, ast.Attribute) and not _is_load(n)}
    scopes: dict[str, _Scope] = {}
    scopes |= {module.name: _Scope(module, scopes, changed) for module in modules}
    for scope in scopes.values():
        scope.visit(scope.module.tree)
        scope.module.changed()
    attributes = {
        node.attr for module in modules for node in module.nodes if isinstance(node, ast.Attribute)
    }
    needed = attributes.union(reached)
    for scope in scopes.values():
        scope.drop_imports(needed)
    needed |= {
        alias.name
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names  # Those that are left.
    }
    for scope in scopes.values():
        scope.drop_definitions(needed)


class _Scope(ast.NodeTransformer):
    def __init__(self, module: Module, scopes: dict[str, "_Scope"], changed: set[str]) -> None:
        self.module = module
        self._scopes = scopes
        self._inlined: set[str] = set()
        nodes = module.nodes
        bindings = Counter(map(bound_by, nodes))
        self._imports = {
            name: (node.module or "", alias.name)
            for node in nodes
            if isinstance(node, ast.ImportFrom) and not node.level
            for alias in node.names
            if bindings[name := alias.asname or alias.name] == 1
        }
        self._definitions = {
            name: value
            for statement in module.tree.body
            for name, value in self._pairs(statement)
            if name.isupper() and bindings[name] == 1 and name not in changed
        }

    def value_of(self, name: str) -> int | None:
        if name in self._definitions:
            value = self._evaluate(self._definitions[name])
            return value if value is not None and value in _SMALL else None
        home, original = self._imports.get(name, ("", ""))
        scope = self._scopes.get(home, self)
        return None if scope is self else scope.value_of(original)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        value = self.value_of(node.id) if _is_load(node) else None
        if value is None:
            return node
        self._inlined.add(node.id)
        return _literal(value)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        value = self._evaluate(node) if _is_load(node) else None
        return self.generic_visit(node) if value is None else _literal(value)

    def drop_imports(self, needed: Collection[str]) -> None:
        """One that the module never used, or imports `as` itself, is there for others."""
        for node in self.module.nodes:
            if isinstance(node, ast.ImportFrom):
                node.names = [
                    alias
                    for alias in node.names
                    if (name := alias.asname or alias.name) not in self._inlined
                    or name in needed
                    or alias.asname == alias.name
                    or self._is_imported_by_others(name)
                ]

    def drop_definitions(self, needed: Collection[str]) -> None:
        def is_unused(name: str) -> bool:
            private = not (self.module.offers(name) or name in needed)
            return private and self.value_of(name) is not None

        self.module.tree.body = [
            statement
            for statement in self.module.tree.body
            if not (names := dict(self._pairs(statement))) or not all(map(is_unused, names))
        ]
        self.module.changed()

    def _is_imported_by_others(self, name: str) -> bool:
        return any((self.module.name, name) in s._imports.values() for s in self._scopes.values())

    def _pairs(self, statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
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

    def _evaluate(self, node: ast.expr) -> int | None:
        match node:
            case ast.Constant(int(value)) if not isinstance(value, bool):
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
        return function(*values) if function and None not in values else None


def _is_load(node: ast.Name | ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Load)


def _literal(value: int) -> ast.expr:
    return ast.Constant(value) if value >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-value))
