"""Decides which modules share a file. Each file costs a board some 300 bytes and 15 ms.

The choice affects only memory and time: a module that is asked for by its own name forwards to
the file that holds it.
"""

import ast
from graphlib import CycleError, TopologicalSorter

from dotcade.compiling.program import Program, Symbol, imports_in
from dotcade.compiling.pruning import Exports
from dotcade.errors import UserError

# What stays in memory for long, with all that it imports: before the logo, after it, what a board
# that is short of heap drops during play, and what a host's session needs.
_RESIDENT = (
    (
        "firmware.memory.modules",
        "firmware.data",
        "firmware.memory.stored_texts",
        "firmware.ui.font",
        "firmware.ui.colours",
        *(f"hal.{part}" for part in ("buttons", "buzzer", "clock", "console", "display")),
        *(f"hal.{part}" for part in ("serial", "storage")),
    ),
    (
        "firmware.loop",
        "firmware.model.match",
        "firmware.views.board_view",
        "firmware.screens.play",
        *(f"firmware.ui.{part}" for part in ("grid", "shapes")),
    ),
    ("firmware.ui.pictures",),
    ("firmware.saves.records",),
    ("firmware.shell.journey", "firmware.screens.listing", "firmware.shell.match_routes"),
    ("firmware.host.server",),
    ("firmware.host.script", "firmware.host.steps"),
)
_OUTSIDE = ""


def bundles_of(program: Program, exports: Exports) -> dict[str, list[str]]:
    """By the module that names each file, the modules in it, in the order in which they run.

    Outside the resident files, a module joins the one in its folder without which it is never
    loaded.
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
    heads = {name: name if name in apart else head for name, head in residents(program).items()}
    askers = program.askers()
    dominators = _dominators(needs, askers)
    for name in reversed(order):  # A module comes before all that it imports.
        if name not in heads:
            importers = (heads[other] for other in needs if name in needs[other])
            folder = program.modules[name].folder
            hosts = {head for head in importers if head in dominators[name] and head not in apart}
            hosts = {head for head in hosts if program.modules[head].folder == folder}
            heads[name] = min(hosts) if hosts and name not in apart | askers.keys() else name
    bundles: dict[str, list[str]] = {}
    for name in order:
        bundles.setdefault(heads[name], []).append(name)
    return bundles


def residents(program: Program) -> dict[str, str]:
    """Each module that stays in memory for long, with the one that names its file."""
    heads: dict[str, str] = {}
    for roots in _RESIDENT:
        group = [name for name in roots if name in program.modules and roots[0] in program.modules]
        for name in group:
            group += program.needs(name).difference(group)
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
        for node in module.nodes:
            shared.update(program.symbol(*target) for _, target in imports_in(node))
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
                owner = program.symbol(module.name, ast.unparse(node.value))
                set_from_outside.add(program.module_in(owner))
    return {
        name
        for name, module in modules.items()
        if module.is_package
        or name in set_from_outside
        or any(mention.name == "__name__" for mention in program.mentions[name])
        or any(
            Symbol(name, changed) in shared
            for node in module.nodes
            if isinstance(node, ast.Global)
            for changed in node.names
        )
    }
