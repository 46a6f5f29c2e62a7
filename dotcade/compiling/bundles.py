"""Decides which modules share a file. Each file costs a board some 300 bytes and 15 ms.

The choice affects only memory and time: a module that is asked for by its own name forwards to
the file that holds it.
"""

import ast
from collections import Counter
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from dotcade.compiling.module import Module
from dotcade.compiling.program import Program, Symbol, imports_in
from dotcade.compiling.pruning import Exports
from dotcade.compiling.reach import LIFETIMES
from dotcade.errors import UserError
from firmware.memory.lifetimes import EXCEPTIONS

_OUTSIDE = ""
# About 8 KB of bytecode. While a file is imported it takes a third more than it keeps.
_MOST_NODES = 4500


def bundles_of(program: Program, exports: Exports) -> dict[str, list[str]]:
    """By the module that names each file, the modules in it, in the order in which they run.

    Outside the resident files, a module joins the one in its folder without which it is never
    loaded, for as long as that file stays small.
    """
    needs = {name: program.needs(name) for name in program.modules}
    try:
        order = list(
            TopologicalSorter({name: sorted(needs[name]) for name in needs}).static_order()
        )
    except CycleError as error:
        circle = " imports ".join(reversed(error.args[1]))
        raise UserError(f"the firmware cannot be compiled: {circle}; use --source") from None
    apart = _apart(program, exports)
    heads = {name: name if name in apart else head for name, head in _residents(program).items()}
    askers = program.askers()
    dominators = _dominators(needs, askers)
    sizes: Counter[str] = Counter()
    for name in reversed(order):  # A module comes before all that it imports.
        if name not in heads:
            importers = (heads[other] for other in needs if name in needs[other])
            folder = program.modules[name].folder
            hosts = {head for head in importers if head in dominators[name] and head not in apart}
            hosts = {head for head in hosts if program.modules[head].folder == folder}
            size = len(program.modules[name].nodes)
            hosts = {head for head in hosts if sizes[head] + size <= _MOST_NODES}
            heads[name] = min(hosts) if hosts and name not in apart | askers.keys() else name
            sizes[heads[name]] += size
    bundles: dict[str, list[str]] = {}
    for name in order:
        bundles.setdefault(heads[name], []).append(name)
    return bundles


def shorten_exceptions(modules: Iterable[Module]) -> None:
    """Each row becomes one file, so a board needs only its lifetime and that file's name."""
    for module in modules:
        for statement in module.tree.body if module.name == LIFETIMES else ():
            match statement:
                case ast.Assign([ast.Name("EXCEPTIONS")], ast.Tuple(rows)):
                    for row in rows:
                        assert isinstance(row, ast.Tuple)
                        del row.elts[2:]
                    # The usual lifetime needs no row there.
                    rows[:] = [row for row in rows if "WHILE_USED" not in ast.unparse(row)]
                    module.changed()


def _residents(program: Program) -> dict[str, str]:
    """Each module that stays in memory for long, with the one that names its file."""
    heads: dict[str, str] = {}
    for _, *roots in EXCEPTIONS:
        group = [name for name in roots if name in program.modules and roots[0] in program.modules]
        for name in group:
            for user in program.modules.values():  # What was set aside from it counts as its own.
                if program.modules[name].path in (user.path, user.source):
                    group += sorted(program.needs(user.name).difference(group))
        heads = dict.fromkeys(group, roots[0]) | heads
    return heads


def _dominators(needs: dict[str, set[str]], askers: dict[str, set[str]]) -> dict[str, set[str]]:
    """For each module, those that are always loaded before it is wanted."""
    sources = {
        name: {other for other in needs if name in needs[other]} | askers.get(name, set())
        for name in needs
    }
    found = {name: set(needs) for name in needs} | {_OUTSIDE: set[str]()}
    changed = True
    while changed:
        changed = False
        for name in needs:
            common = set.intersection(*(found[source] for source in sources[name] or {_OUTSIDE}))
            changed |= common | {name} != found[name]
            found[name] = common | {name}
    return found


def _apart(program: Program, exports: Exports) -> set[str]:
    """Those that would behave differently in another's file, or behind a forwarding module."""
    modules = program.modules
    shared = {symbol for names in exports.values() for symbol in names.values()}
    set_from_outside = set()
    for module in modules.values():
        for node in module.imports:
            shared.update(program.symbol(*target) for _, target in imports_in(node))
        for attribute in module.every(ast.Attribute):
            if not isinstance(attribute.ctx, ast.Load):
                owner = program.symbol(module.name, ast.unparse(attribute.value))
                set_from_outside.add(program.module_in(owner))
    return {
        name
        for name, module in modules.items()
        if module.is_package
        or name in set_from_outside
        or any(mention.name == "__name__" for mention in program.mentions[name])
        or any(
            Symbol(name, changed) in shared
            for node in module.every(ast.Global)
            for changed in node.names
        )
    }
