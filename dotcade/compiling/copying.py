"""Gives each screen and game its own copy of the small modules that several of them import.

CircuitPython collects garbage after every module and package that it imports, which takes a Pico
20 ms in mid-game. With the copies bundled in, a screen is one import.
"""

import ast
import pickle
from collections.abc import Iterator

from dotcade.compiling.bundles import bundles_of, residents
from dotcade.compiling.module import Module
from dotcade.compiling.program import Program, imports_in
from dotcade.compiling.pruning import Exports, prune
from dotcade.compiling.syntax import Function

_GET_COPIES = ("firmware.screens.", "firmware.games.")
_MAKE_CONSTANTS = frozenset(("bytes", "len", "range", "tuple", *dir(tuple)))
_MUTABLE = ast.List | ast.ListComp | ast.Dict | ast.DictComp | ast.Set | ast.SetComp


def copy_shared_modules(program: Program, exports: Exports) -> Exports:
    """Gives the exports anew, since it prunes each copy to what its file uses."""
    bundles = bundles_of(program, exports)
    wanting = {head: members for head, members in bundles.items() if head.startswith(_GET_COPIES)}
    # What is bundled with a game is in memory already when the game's other files want it.
    placed = {name for members in wanting.values() if len(members) > 1 for name in members}
    shared = {
        name: pickle.dumps(module.tree)  # Several times faster than deepcopy.
        for name, module in program.modules.items()
        if name not in placed and _is_stateless(program, module)
    }
    for name in (*residents(program), *_told_apart(program)):
        shared.pop(name, None)
    copied: set[str] = set()
    for head, members in wanting.items():
        if not program.modules[head].is_package:
            copied |= _copy_into(program, head, members, shared)
    program.read()
    exports = prune(program)
    askers = program.askers()
    # A module may be asked for a constant that it imports, from one that it does not `need`.
    copied -= {symbol.home for name in exports.keys() - copied for symbol in exports[name].values()}
    while unused := copied.difference(askers, *map(program.needs, program.modules)):
        copied -= unused
        for name in unused:
            del program.modules[name]
            exports.pop(name, None)
    program.read()
    return exports


def _copy_into(
    program: Program, head: str, members: list[str], shared: dict[str, bytes]
) -> set[str]:
    """Gives the names of the copies and of their originals."""
    copies: dict[str, Module] = {}
    modules = [program.modules[name] for name in members]
    for module in modules:
        for statement in module.tree.body:
            for local, target in imports_in(statement):
                home, name = symbol = program.symbol(*target)
                if home not in shared or home in members or not program.is_ours(symbol):
                    continue
                if home not in copies:
                    path = f"{head.replace('.', '/')}__{home.replace('.', '_')}.py"
                    tree, original = pickle.loads(shared[home]), program.modules[home].path
                    copies[home] = Module(path, tree, copy_of=original)
                    modules.append(copies[home])
                assert isinstance(statement, ast.ImportFrom)
                statement.module, statement.names = copies[home].name, [ast.alias(name, local)]
                module.changed()
    program.modules |= {copy.name: copy for copy in copies.values()}
    return {*copies, *(copy.name for copy in copies.values())}


def _is_stateless(program: Program, module: Module) -> bool:
    if module.is_public or module.is_package:
        return False
    if any(mention.name == "__name__" for mention in program.mentions[module.name]):
        return False
    for node in _run_on_import(module.tree):
        called = ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else "len"
        if isinstance(node, _MUTABLE) or called not in _MAKE_CONSTANTS:
            return False
    return not any(isinstance(node, ast.Global) for node in module.nodes)


def _run_on_import(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in [node.args] if isinstance(node, Function) else ast.iter_child_nodes(node):
        yield from _run_on_import(child)


def _told_apart(program: Program) -> Iterator[str]:
    """The modules of whatever is compared, caught or changed, for which a copy would not do."""
    for name, module in program.modules.items():
        for node in module.nodes:
            match node:
                case ast.Call(ast.Name("isinstance" | "issubclass"), [_, kinds]):
                    subjects = [kinds]
                case ast.ExceptHandler(ast.expr() as kinds):
                    subjects = [kinds]
                case ast.Compare(left, [ast.Is() | ast.IsNot() | ast.Eq() | ast.NotEq()], [right]):
                    subjects = [left, right]
                case ast.Attribute(owner, _, ast.Store()):
                    subjects = [owner]
                case _:
                    continue
            for subject in subjects:
                for part in subject.elts if isinstance(subject, ast.Tuple) else [subject]:
                    if isinstance(part, ast.Name) and part.id in program.bindings[name]:
                        symbol = program.symbol(name, part.id)
                        yield program.module_in(symbol) or symbol.home
