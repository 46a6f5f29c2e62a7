"""The modules as one program: what each global stands for, and which are wanted from outside."""

import ast
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from dotcade.compiling.module import Module
from dotcade.compiling.reach import (
    PYTHONS_OWN,
    called_by_hosts,
    foreign_attributes,
    strings_in,
    words_in,
)
from dotcade.compiling.scopes import Mention
from dotcade.compiling.syntax import bound_by, imported_by
from dotcade.compiling.walking import Transformer


class Symbol(NamedTuple):
    """A global of one of our modules, or what an import brings from elsewhere.

    `import gc` is ("gc", ""), and `from firmware import lang` is ("firmware", "lang").
    """

    home: str
    name: str


class Program:
    """`starters` are the drive's source files, and `keep` the words of its games."""

    def __init__(
        self, modules: Sequence[Module], starters: Sequence[Module], keep: Collection[str]
    ) -> None:
        self.modules = {module.name: module for module in modules}
        self.started = words_in(" ".join(ast.unparse(starter.tree) for starter in starters))
        self.keep = words_in(" ".join(keep)) | self.started
        self.strings = {module.name: strings_in(module) for module in modules}
        self.strings[""] = {
            node.value
            for starter in starters
            for node in starter.nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }
        texts = set[str]().union(*self.strings.values())
        self.looked_up = words_in(" ".join(texts)).union(*map(called_by_hosts, modules))
        self.spelled = self.keep | self.looked_up  # All that is found by its spelling.
        self.foreign = PYTHONS_OWN.union(*map(foreign_attributes, modules))
        for module in modules:
            self._reach_into_modules(module)
        self.read()

    def read(self) -> None:
        """Call again after an edit to the modules."""
        self.mentions = {name: module.mentions for name, module in self.modules.items()}
        self._used: dict[str, set[Symbol]] = {}
        self.bindings = {
            name: Counter(m.name for m in mentions if m.binds and not m.owner)
            for name, mentions in self.mentions.items()
        }
        self._aliases = {
            Symbol(name, local): target
            for name, module in self.modules.items()
            for statement in module.tree.body
            for local, target in imports_in(statement)
            if self.bindings[name][local] == 1
        }

    def symbol(self, home: str, name: str) -> Symbol:
        """Follows imports to where the thing is made."""
        symbol = Symbol(home, name)
        while self._aliases.get(symbol, symbol) != symbol:
            symbol = self._aliases[symbol]
        return symbol

    def is_alias(self, home: str, name: str | None) -> bool:
        return (home, name) in self._aliases

    def is_ours(self, symbol: Symbol) -> bool:
        return symbol.name in self.bindings.get(symbol.home, ()) and not self.is_alias(*symbol)

    def symbol_of(self, module: str, mention: Mention) -> Symbol | None:
        """None for a local variable or a built-in."""
        is_global = not mention.owner and mention.name in self.bindings[module]
        return self.symbol(module, mention.name) if is_global else None

    def module_in(self, symbol: Symbol) -> str | None:
        """The name of our module, if the symbol stands for that module itself."""
        name = ".".join(filter(None, symbol))
        return name if name in self.modules and not self.is_ours(symbol) else None

    def used_in(self, module: str) -> set[Symbol]:
        if module not in self._used:
            found = (self.symbol_of(module, m) for m in self.mentions[module] if not m.binds)
            self._used[module] = set(filter(None, found))
        return self._used[module]

    def needs(self, module: str) -> set[str]:
        """The modules that must have run before this one."""
        homes = {self.module_in(symbol) or symbol.home for symbol in self.used_in(module)}
        return {home for home in homes if home in self.modules and home != module}

    def late_imports(self, module: Module) -> Iterator[ast.Import | ast.ImportFrom]:
        """Those that have to run where they stand."""
        for node in module.imports:
            if not (
                node in module.tree.body
                and all(self.is_alias(module.name, bound_by(alias)) for alias in node.names)
            ):
                yield node

    def is_named_outside(self, module: str) -> bool:
        return self.keep.issuperset(module.split("."))

    def named_by(self) -> dict[str, set[str]]:
        """For each module that is loaded by its name, those that name it. "" is the outside."""
        namers = defaultdict(set)
        texts = set[str]().union(*self.strings.values())
        for name in self.modules:
            package, dot, last = name.rpartition(".")
            found = (namer for namer, own in self.strings.items() if name in own)
            namers[name] = {namer if namer in self.modules else "" for namer in found}
            is_put_together = {package + dot, last} <= texts or dot + last in texts
            if is_put_together or self.is_named_outside(name):
                namers[name].add("")
        return {name: own for name, own in namers.items() if own}

    def askers(self) -> dict[str, set[str]]:
        """For each module that is loaded in mid-run, or held as an object, those that do so."""
        askers = self.named_by()
        for name, module in self.modules.items():
            asked = [target for node in self.late_imports(module) for target in imported_by(node)]
            for target in (*asked, *map(self.module_in, self.used_in(name))):
                if target in self.modules:
                    askers.setdefault(target, set()).add(name)
        return askers

    def opened(self) -> set[str]:
        """The modules that something may hold as an object, and ask for a name."""
        imported, held = set(), set(self.named_by())
        for name, module in self.modules.items():
            imported |= {target for node in module.imports for target in imported_by(node)}
            for node in module.imports:
                if isinstance(node, ast.Import):
                    held.update(imported_by(node))
                held.update(self.module_in(target) or "" for _, target in imports_in(node))
            prefix = name.rpartition(".")[0] + "."
            is_listed = any(prefix in texts for texts in self.strings.values())
            if module.is_public or module.is_package or is_listed:
                held.add(name)
        return {name for name in self.modules if name in held or name not in imported}

    def _reach_into_modules(self, module: Module) -> None:
        """Turns `from a import b` and `b.c` into an import of c, where b has no other use."""
        bindings = module.bound
        loads = Counter(node.id for node in module.every(ast.Name))
        wanted: dict[str, list[ast.Attribute]] = defaultdict(list)
        for attribute in module.every(ast.Attribute):
            match attribute:
                case ast.Attribute(ast.Name(owner), _, ast.Load()):
                    wanted[owner].append(attribute)
        importable = module.offered | (set() if "__all__" in bindings else self.keep)
        replacements: dict[ast.AST, list[ast.stmt] | ast.expr] = {}
        for node in module.every(ast.ImportFrom):
            statements: list[ast.stmt] = []
            for alias in node.names:
                local, home = alias.asname or alias.name, f"{node.module}.{alias.name}"
                names = {use.attr for use in wanted[local]}
                if (
                    home in self.modules
                    and bindings[local] == 1
                    and len(wanted[local]) == loads[local]
                    and names <= _settled_names(self.modules[home])
                ):
                    for use in wanted[local]:
                        replacements[use] = ast.Name(f"{local}__{use.attr}", ast.Load())
                    aliases = [ast.alias(name, f"{local}__{name}") for name in sorted(names)]
                    statements += [ast.ImportFrom(home, [alias], 0) for alias in aliases]
                    if local not in importable or node not in module.tree.body:
                        continue
                statements.append(ast.ImportFrom(node.module, [alias], 0))
            replacements[node] = [ast.copy_location(statement, node) for statement in statements]
        Replacer(replacements).visit(module.tree)
        module.changed()


class Replacer(Transformer):
    def __init__(self, replacements: dict[ast.AST, list[ast.stmt] | ast.expr]) -> None:
        self._replacements = replacements

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        return self._replacements[node] if node in self._replacements else self.generic_visit(node)


def imports_in(node: ast.AST) -> Iterator[tuple[str, Symbol]]:
    """Each name that a statement binds by importing, and what to."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            home = (node.module or "") if isinstance(node, ast.ImportFrom) else None
            if local := bound_by(alias):
                yield local, Symbol(home, alias.name) if home else Symbol(alias.name, "")


def _settled_names(module: Module) -> set[str]:
    """Its globals that no function binds anew."""
    bound = {m.name for m in module.mentions if m.binds and not m.owner}
    return bound.difference(*(node.names for node in module.every(ast.Global)))
