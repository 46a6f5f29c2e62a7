"""Drops the functions, classes, methods, constants and imports that nothing mentions."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dotcade.compiling.program import Program, Replacer, Symbol, imports_in
from dotcade.compiling.syntax import Definition, bound_by
from dotcade.compiling.walking import walk

Key = Symbol | str  # A global, or the name of an attribute.
Exports = dict[str, dict[str, Symbol]]  # By module: the names that it can be asked for.


class _Candidate(NamedTuple):
    statement: ast.stmt
    defines: list[Key]


def prune(program: Program) -> Exports:
    """Gives what each module must go on offering. A literal among that is left where it is."""
    opened = program.opened()
    wanted = program.spelled | program.foreign
    uses: dict[ast.AST, Key] = {}
    candidates: list[_Candidate] = []
    for name, module in program.modules.items():
        late = list(program.late_imports(module))
        for mention in program.mentions[name]:
            if not mention.binds or not _is_plain(mention.node):
                if symbol := program.symbol_of(name, mention):
                    uses[mention.node] = symbol
                elif mention.owner and isinstance(mention.owner.node, ast.ClassDef):
                    uses[mention.node] = mention.name
        uses |= {node: node.attr for node in module.every(ast.Attribute)}
        uses |= {node: program.symbol(*to) for node in late for _, to in imports_in(node)}
        for statement in module.tree.body:
            if names := _defined_by(statement):
                candidates.append(_Candidate(statement, [Symbol(name, own) for own in names]))
        for node in module.every(ast.ClassDef):
            for statement in node.body:
                names = _defined_by(statement)
                if names and not any(
                    n in wanted or n.endswith("__") or module.offers(n) for n in names
                ):
                    candidates.append(_Candidate(statement, list(names)))

    counts = Counter(uses.values())
    dead: dict[ast.AST, list[ast.stmt] | ast.expr] = {}
    while True:
        exports = {name: _exports(program, name, counts) for name in opened}
        exported = {symbol for names in exports.values() for symbol in names.values()}
        found = [
            statement
            for statement, defines in candidates
            if statement not in dead and not any(counts[key] or key in exported for key in defines)
        ]
        if not found:
            break
        for statement in found:
            dead[statement] = []
            counts.subtract(uses.pop(node) for node in walk(statement) if node in uses)
    for module in program.modules.values():
        if not dead.keys().isdisjoint(module.nodes):
            Replacer(dead).visit(module.tree)
            module.changed()
    program.read()
    return exports


def _exports(program: Program, name: str, counts: Counter[Key]) -> dict[str, Symbol]:
    module, found = program.modules[name], {}
    is_in_reach = module.is_public or program.is_named_outside(name)
    for own in sorted(program.bindings[name]):
        symbol = program.symbol(name, own)
        # A module that it imports costs a collection, and a game would import that for itself.
        is_borrowed = program.module_in(symbol) and not module.is_public
        words = program.started if is_borrowed else program.keep
        from_outside = own in module.offered or (is_in_reach and own in words)
        is_mentioned = counts[own] or own in program.looked_up or own in program.foreign
        # The firmware asks no module for another, or for one of Python's names, that it imports.
        is_asked = is_mentioned and symbol.home in program.modules and not program.module_in(symbol)
        if from_outside or own.endswith("__") or is_asked:
            found[own] = symbol
    return found


def _is_plain(binding: ast.AST) -> bool:
    return not (isinstance(binding, ast.Name) and isinstance(binding.ctx, ast.Del))


def _defined_by(statement: ast.stmt) -> list[str]:
    """Nothing, if running the statement could matter in another way."""
    match statement:
        case ast.Assign(targets, value) if not any(_calls_in(value)):
            names = [bound_by(target) for target in targets]
            return [] if None in names else list(filter(None, names))
    if isinstance(statement, Definition):
        return [statement.name]
    return []


def _calls_in(value: ast.expr) -> Iterator[bool]:
    return (isinstance(node, ast.Call | ast.NamedExpr) for node in walk(value))
