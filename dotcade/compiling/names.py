"""Gives private attributes and arguments numbers, and as few different numbers as will do.

A board keeps every name that it has ever loaded. Two names can share a number if no module, class
or object holds both. No program can spell a number as a name, so none can clash with one.
"""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from dotcade.compiling.module import Module
from dotcade.compiling.program import Program
from dotcade.compiling.pruning import Exports
from dotcade.compiling.scopes import Scope, arguments_of
from dotcade.compiling.syntax import Function
from dotcade.compiling.walking import walk

# What stands for a number until mpy-cross has run. A local's must hide no global's.
_SHARED, _LOCAL = "_number_", "_local_"
_BUILT_ON = ("hal.", "firmware.model.rules", "firmware.views.", "firmware.action.")


def numbers() -> Iterator[str]:
    return (f"{_SHARED}{number}" for number in count())


def as_numbers(names: Iterable[str]) -> dict[str, str]:
    found = (re.fullmatch(f"(?:{_SHARED}|{_LOCAL})(\\d+)", name) for name in names)
    return {match[0]: match[1] for match in found if match}


def with_short_names(source: str) -> str:
    """Source cannot spell a number as a name, so it gets `_07` and `_17`, which no maker would."""
    return re.sub(rf"\b{_LOCAL}", "_1", re.sub(rf"\b{_SHARED}", "_0", source))


def number_attributes(program: Program, exports: Exports) -> dict[str, str]:
    """Renames them in the program, and gives the new name of each."""
    classes = _classes(program)
    groups = [*map(set, exports.values()), *_families(program, classes)]
    held = set[str]().union(*groups)
    kept = program.spelled | program.foreign
    for module in program.modules.values():
        kept |= module.offered
        kept.update(*(node.names for node in module.every(ast.Global)))
    kept.update(*(filter(module.offers, members) for module, members in classes.values()))
    private = {name for name in held - kept if not (name.endswith("__") or name.isupper())}

    rivals: dict[str, set[str]] = defaultdict(set)
    for group in groups:
        for name in group & private:
            rivals[name] |= group & private
    attributes = [
        node
        for module in program.modules.values()
        for node in module.every(ast.Attribute)
        if node.attr in private
    ]
    for node in attributes:  # What is set from outside an object may land on any object.
        if isinstance(node.ctx, ast.Store) and not _is_own(node):
            rivals[node.attr] = set(private)
            for name in private:
                rivals[name].add(node.attr)

    new_names: dict[str, str] = {}
    for name in sorted(private, key=lambda name: (-len(rivals[name]), name)):
        taken = {new_names.get(rival) for rival in rivals[name]}
        new_names[name] = next(number for number in numbers() if number not in taken)
    for node in attributes:
        node.attr = new_names[node.attr]
    for mentions in program.mentions.values():
        for mention in mentions:
            if mention.owner and mention.owner.node in classes and mention.name in new_names:
                mention.rename(new_names[mention.name])
    return new_names


def number_locals(program: Program) -> None:
    """A compiled function keeps the names of its arguments, and of the functions inside it."""
    keywords = (node for module in program.modules.values() for node in module.every(ast.keyword))
    kept = program.spelled | {node.arg or "" for node in keywords}
    for name, module in program.modules.items():
        new_names: dict[Scope, dict[str, str]] = {}
        for mention in program.mentions[name]:
            if mention.owner:
                for scope in reversed(list(mention.owner.outwards())):
                    if scope not in new_names:
                        first = sum(len(new_names.get(outer, ())) for outer in scope.outwards())
                        own = [local for local in _named_in(scope, module) if local not in kept]
                        new_names[scope] = {o: f"{_LOCAL}{n}" for n, o in enumerate(own, first)}
                if mention.name in new_names[mention.owner]:
                    mention.rename(new_names[mention.owner][mention.name])


def _named_in(scope: Scope, module: Module) -> list[str]:
    function = scope.node
    if not isinstance(function, Function) or module.offers(getattr(function, "name", "lambda")):
        return []
    body = function.body if isinstance(function.body, list) else []
    names = [argument.arg for argument in arguments_of(function) if argument.arg != "self"]
    return names + [inner.name for inner in body if isinstance(inner, ast.FunctionDef)]


def _is_own(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Name("self"), _, ast.Store()):
            return True
    return False


def _classes(program: Program) -> dict[ast.AST, tuple[Module, set[str]]]:
    """Each class, with its module and the attributes that it gives its objects."""
    classes: dict[ast.AST, tuple[Module, set[str]]] = {}
    for name, module in program.modules.items():
        for node in module.every(ast.ClassDef):
            attributes = (part for part in walk(node) if isinstance(part, ast.Attribute))
            classes[node] = module, {part.attr for part in attributes if _is_own(part)}
        for mention in program.mentions[name]:
            if mention.owner and mention.owner.node in classes:
                classes[mention.owner.node][1].add(mention.name)
    return classes


def _families(
    program: Program, classes: dict[ast.AST, tuple[Module, set[str]]]
) -> Iterator[set[str]]:
    """The names that can meet on one object."""
    nodes = [node for node in classes if isinstance(node, ast.ClassDef)]
    by_symbol = {(classes[node][0].name, node.name): node for node in nodes}
    parents: dict[ast.AST, list[ast.ClassDef]] = defaultdict(list)
    for node in nodes:
        for base in node.bases:
            written = ast.unparse(base)
            symbol = program.symbol(classes[node][0].name, written)
            namesakes = [other for other in nodes if other.name == written.rpartition(".")[2]]
            if symbol in by_symbol:
                parents[node].append(by_symbol[symbol])
            elif symbol.home in program.modules and not hasattr(builtins, written):
                parents[node] += namesakes or nodes  # It could be any of them.
    for node in nodes:
        family = [node]
        for member in family:
            family += set(parents[member]).difference(family)
        yield set[str]().union(*(classes[member][1] for member in family))
    # A maker's class may have several bases from among those that games and drivers build on.
    bases = {base for found in parents.values() for base in found}
    yield set[str]().union(
        *(
            members
            for node, (module, members) in classes.items()
            if (module.is_public and module.name.count(".") == 1)
            or (node in bases and module.name.startswith(_BUILT_ON))
        )
    )
