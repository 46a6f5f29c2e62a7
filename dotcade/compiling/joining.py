"""Joins the modules of each bundle into one tree, whose globals are numbered."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from dotcade.compiling.module import Module
from dotcade.compiling.names import numbers
from dotcade.compiling.program import Program, Replacer, Symbol, imports_in
from dotcade.compiling.pruning import Exports
from dotcade.compiling.scopes import Scope
from dotcade.compiling.syntax import bound_by
from dotcade.compiling.walking import walk


@dataclass
class Joined:
    """One file. `places` gives each module's first line there, and that line's own number."""

    head: Module
    tree: ast.Module = field(default_factory=lambda: ast.Module([], []))
    places: list[tuple[int, int, str]] = field(default_factory=list)


def join(program: Program, bundles: dict[str, list[str]], exports: Exports) -> Iterator[Joined]:
    """Gives a file for each bundle, and a forwarding one for each member that may be asked for."""
    joiner = _Joiner(program, bundles, exports)
    for head, members in bundles.items():
        yield joiner.joined(head, members)
        for name in members:
            if name != head and name in exports:
                tree = ast.Module(joiner.exporting(name, {}), [])
                yield Joined(program.modules[name], tree)


class _Joiner:
    def __init__(self, program: Program, bundles: dict[str, list[str]], exports: Exports) -> None:
        self._program = program
        self._exports = exports
        self._heads = {name: head for head, members in bundles.items() for name in members}
        self._literals = {
            Symbol(name, target): statement
            for name, module in program.modules.items()
            for statement in module.tree.body
            if isinstance(statement, ast.Assign)
            and (target := _literal_target(statement))
            and program.bindings[name][target] == 1
        }
        self._used = {
            symbol
            for name, module in program.modules.items()
            for symbol in chain(
                program.used_in(name),
                (
                    program.symbol(*to)
                    for n in program.late_imports(module)
                    for _, to in imports_in(n)
                ),
            )
        }
        self._slots: dict[str, dict[Symbol, str]] = {head: {} for head in bundles}
        for own in (True, False):  # An import is named as at its home, if it can be.
            for head, members in bundles.items():
                self._allot(head, members, own)

    def joined(self, head: str, members: list[str]) -> Joined:
        joined, slots = Joined(self._program.modules[head]), self._slots[head]
        present = {symbol for symbol in slots if self._is_made_in(symbol, head)}
        last_line = 1 if len(members) > 1 else 0  # The first is left for names that must be cheap.
        for name in members:
            module, body = self._program.modules[name], self._rewritten(name, head, present)
            lines = [node for top in body for node in walk(top) if hasattr(node, "lineno")]
            if lines and len(members) > 1:
                first = min(node.lineno for node in lines)
                joined.places.append((last_line + 1, first, module.source or module.path))
                for node in set(lines):
                    node.lineno += last_line + 1 - first
                last_line = max(node.lineno for node in lines)
            joined.tree.body += body
        joined.tree.body += self.exporting(head, slots)
        return joined

    def exporting(self, name: str, slots: dict[Symbol, str]) -> list[ast.stmt]:
        """Statements that give a module the names that it may be asked for."""
        statements: list[ast.stmt] = []
        for public, symbol in self._exports.get(name, {}).items():
            target: list[ast.expr] = [ast.Name(public, ast.Store())]
            if slots.get(symbol) == public:
                continue
            if symbol in slots:
                statements.append(ast.Assign(target, ast.Name(slots[symbol], ast.Load())))
            elif symbol in self._literals:
                statements.append(ast.Assign(target, self._literals[symbol].value))
            else:
                statements.append(self._import(symbol, public))
        for statement in statements:
            statement.lineno = 0  # Wherever there is room.
        return statements

    def _rewritten(self, name: str, head: str, present: set[Symbol]) -> list[ast.stmt]:
        program, module, slots = self._program, self._program.modules[name], self._slots[head]
        late = list(program.late_imports(module))
        targets = {
            node: [program.symbol(*target) for _, target in imports_in(node)]
            for node in module.imports
        }
        used = program.used_in(name)
        replacements: dict[ast.AST, list[ast.stmt] | ast.expr] = {
            statement: []
            for symbol, statement in self._literals.items()
            if symbol.home == name and symbol not in self._used
        }
        for mention in program.mentions[name]:
            if (symbol := program.symbol_of(name, mention)) in slots:
                mention.rename(slots[symbol])
            elif mention.name == "__file__" and module.folder != program.modules[head].folder:
                # Only its folder and its ending matter. The ending tells that it is compiled.
                own_file = f"__file__[:-{len(head + '.mpy')}] + '{module.folder}/.mpy'"
                replacements[mention.node] = _expression(own_file)
        for node, symbols in targets.items():
            if node not in late:
                new = [s for s in symbols if s in used and s not in present]
                present.update(new)
                imports = [self._import(symbol, slots[symbol]) for symbol in new]
            elif isinstance(node, ast.ImportFrom):
                imports = [self._import(symbols[0], bound_by(node.names[0]) or "")]
            else:
                continue
            replacements[node] = [ast.copy_location(statement, node) for statement in imports]
        Replacer(replacements).visit(module.tree)
        return module.tree.body

    def _import(self, symbol: Symbol, local: str) -> ast.stmt:
        if self._program.is_ours(symbol):
            head = self._heads[symbol.home]
            symbol = Symbol(head, self._slots[head][symbol])
        if symbol.name:
            return ast.ImportFrom(symbol.home, [ast.alias(symbol.name, local)], 0)
        return ast.Import([ast.alias(symbol.home, local)])

    def _is_made_in(self, symbol: Symbol, head: str) -> bool:
        return self._program.is_ours(symbol) and self._heads[symbol.home] == head

    def _allot(self, head: str, members: list[str], own: bool) -> None:
        """Name the globals that the bundle makes, or else those that it imports."""
        program, slots = self._program, self._slots[head]
        hidden: dict[Symbol, set[str]] = defaultdict(set)  # By other variables, where it is used.
        locals_of: dict[Scope, set[str]] = defaultdict(set)
        built_in = {name.partition(".")[0] for name in program.modules}
        kept: dict[Symbol, str] = {}
        for name in members:
            for mention in program.mentions[name]:
                if mention.owner and mention.binds:
                    locals_of[mention.owner].add(bound_by(mention.node) or "")
            for mention in program.mentions[name]:
                symbol = program.symbol_of(name, mention)
                if not symbol:
                    built_in.update(() if mention.owner else [mention.name])
                elif self._is_made_in(symbol, head) == own and (own or not mention.binds):
                    hidden[symbol].update(*(locals_of[s] for s in mention.place.outwards()))
                    if _shows_its_name(mention.node, program.modules[name].offered | program.keep):
                        kept[symbol] = symbol.name
        asked = self._exports.get(head, {})
        kept |= {symbol: public for public, symbol in asked.items()}
        for symbol, taken in hidden.items():
            if symbol in self._literals and symbol not in self._used:
                continue
            taken |= built_in | set(slots.values()) | {n for n in asked if asked[n] != symbol}
            choices = chain([kept.get(symbol), self._name_at_home(symbol)], numbers())
            slots[symbol] = next(choice for choice in choices if choice and choice not in taken)

    def _name_at_home(self, symbol: Symbol) -> str | None:
        if self._program.is_ours(symbol):
            return self._slots[self._heads[symbol.home]].get(symbol)
        return symbol.name or symbol.home.rpartition(".")[2]


def _expression(source: str) -> ast.expr:
    """With no line of its own, which would be taken for a module's first."""
    expression = ast.parse(source, mode="eval").body
    for node in walk(expression):
        vars(node).pop("lineno", None)
    return expression


def _literal_target(statement: ast.stmt) -> str | None:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Constant() | ast.UnaryOp(_, ast.Constant())):
            return name
    return None


def _shows_its_name(node: ast.AST, public: set[str]) -> bool:
    """An error's message names an exception's class, or that of an object that a maker holds."""
    return isinstance(node, ast.ClassDef) and (
        node.name in public or node.name.endswith(("Error", "Exception"))
    )
