"""Gives private names numbers in their place, and as few different numbers as will do.

A board keeps every name that it has ever loaded. Two names can share a number if no module, class
or object holds both. No program can spell a number as a name, so none can clash with one.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from dotcade.compiling.module import Module, bound_by, in_scope
from dotcade.compiling.reach import PYTHONS_OWN, exposed, is_own_attribute, members


def short_names(modules: Sequence[Module], reached: Collection[str]) -> dict[str, str]:
    nodes = [node for module in modules for node in module.nodes]
    scopes = {module.name: _globals(module) for module in modules}
    groups = [*scopes.values(), *_class_groups(modules, scopes)]
    held = set[str]().union(*groups)
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    arguments -= {node.attr for node in attributes}
    kept = PYTHONS_OWN.union(reached, *map(exposed, modules))
    private = {name for name in (held | arguments) - kept if not name.endswith("__")}

    rivals: dict[str, set[str]] = defaultdict(set)
    for group in groups:
        for name in group & private:
            rivals[name] |= group & private
    for node in attributes:  # What is set from outside an object may land on any object.
        if isinstance(node.ctx, ast.Store) and not is_own_attribute(node) and node.attr in private:
            rivals[node.attr] = held & private
            for name in held & private:
                rivals[name].add(node.attr)

    numbers: dict[str, int] = {}
    for name in sorted(private, key=lambda name: (-len(rivals[name]), name)):
        taken = {numbers.get(rival) for rival in rivals[name]}
        numbers[name] = next(number for number in count() if number not in taken)
    return {name: str(number) for name, number in numbers.items()}


def _globals(module: Module) -> set[str]:
    declared = (node.names for node in module.nodes if isinstance(node, ast.Global))
    return {name for node in in_scope(module.tree) if (name := bound_by(node))}.union(*declared)


def _class_groups(modules: Sequence[Module], scopes: dict[str, set[str]]) -> Iterator[set[str]]:
    """The names that can meet on one object, or in one class's body."""
    classes = [
        (module, node)
        for module in modules
        for node in module.nodes
        if isinstance(node, ast.ClassDef)
    ]
    own: dict[str, set[str]] = defaultdict(set)  # Classes of one name count as one.
    parents: dict[str, set[str]] = defaultdict(set)
    for module, node in classes:
        own[node.name] |= members(node)
        parents[node.name] |= {_base_name(base, module) for base in node.bases}
    for module, node in classes:
        if not all(name in own or hasattr(builtins, name) for name in parents[node.name]):
            yield set[str]().union(*own.values())  # Its base could be any of them.
        family = {node.name}
        while more := set[str]().union(*(parents[name] for name in family)) - family:
            family |= more
        yield set[str]().union(*(own.get(name, ()) for name in family))
        read = {part.id for part in in_scope(node) if isinstance(part, ast.Name)}
        yield own[node.name] | (read & scopes[module.name])
    # A maker's class may have several bases from among those that games and drivers build on.
    bases = set[str]().union(*parents.values())
    yield set[str]().union(
        *(
            own[node.name]
            for module, node in classes
            if module.offers(node.name) and (node.name in bases or module.name.count(".") == 1)
        )
    )


def _base_name(base: ast.expr, module: Module) -> str:
    written = ast.unparse(base).rpartition(".")[2]
    aliases = (node for node in in_scope(module.tree) if isinstance(node, ast.alias))
    return next((alias.name for alias in aliases if alias.asname == written), written)
