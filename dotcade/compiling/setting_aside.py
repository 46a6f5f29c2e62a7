"""Moves the methods that play never calls into files of their own, which a board can drop.

Each leaves behind a stub that loads its file, so calling one is always safe. A private method goes
too, with no stub, if only those call it.
"""

import ast
from collections.abc import Iterator, Sequence

from dotcade.compiling.module import Module
from dotcade.compiling.program import Replacer
from firmware.memory.lifetimes import SET_ASIDE

_STUB = """def {name}(*a, **k): return load("{head}").{moved}(*a, **k)"""


def set_aside(modules: Sequence[Module]) -> list[Module]:
    """Gives the new modules: those that the stubs load, and the parts to be bundled into them."""
    made = []
    for head, classes in SET_ASIDE.items():
        exports = ""
        for module in modules:
            part, moved = f"{module.name}_{head.rpartition('.')[2]}", []
            for kind in module.every(ast.ClassDef):
                if roots := classes.get(f"{module.name}.{kind.name}"):
                    moved += list(_move(module, kind, roots, head))
                    for name in (_new_name(kind, root) for root in roots):
                        exports += f"from {part} import {name} as _{name}; {name} = _{name}\n"
            if moved:
                made.append(_module_of(part, moved, module))
        if exports:
            made.append(Module(_path_of(head), ast.parse(exports)))
    return made


def _path_of(module: str) -> str:
    return module.replace(".", "/") + ".py"


def _new_name(kind: ast.ClassDef, method: str) -> str:
    return f"{kind.name}_{method.strip('_')}"


def _move(
    module: Module, kind: ast.ClassDef, roots: Sequence[str], head: str
) -> Iterator[ast.stmt]:
    methods = {node.name: node for node in kind.body if isinstance(node, ast.FunctionDef)}
    going = {name: methods[name] for name in roots}
    while followers := set(_called_only_by(going, methods, module)):
        going |= {name: methods[name] for name in followers}
    remains: dict[ast.AST, list[ast.stmt] | ast.expr] = {}
    for name, method in methods.items():
        if name in going:
            stub = _STUB.format(name=name, head=head, moved=_new_name(kind, name)) * (name in roots)
            # The compiler numbers an attribute by the class that holds it.
            held = "".join(f"{attribute}: 0;" for attribute in _set_on_self(method))
            remains[method] = ast.increment_lineno(
                ast.parse(f"{stub}\n{held}"), method.lineno - 1
            ).body
            for call in (node for node in ast.walk(method) if isinstance(node, ast.Call)):
                match call.func:
                    case ast.Attribute(owner, called) if called in going.keys() - roots:
                        call.func = ast.Name(_new_name(kind, called), ast.Load())
                        call.args.insert(0, owner)
            method.name = _new_name(kind, name)
            yield method
    Replacer(remains).visit(kind)


def _called_only_by(
    going: dict[str, ast.FunctionDef], methods: dict[str, ast.FunctionDef], module: Module
) -> Iterator[str]:
    calls = (node for method in going.values() for node in ast.walk(method))
    called = {call.func for call in calls if isinstance(call, ast.Call)}
    for name in methods.keys() - going.keys():
        uses = {node for node in module.every(ast.Attribute) if node.attr == name}
        if name.startswith("_") and not name.endswith("__") and uses and uses <= called:
            yield name


def _set_on_self(method: ast.FunctionDef) -> Iterator[str]:
    for node in ast.walk(method):
        match node:
            case ast.Attribute(ast.Name("self"), attribute, ast.Store()):
                yield attribute


def _module_of(name: str, functions: list[ast.stmt], home: Module) -> Module:
    home.changed()
    own = {mention.name for mention in home.mentions if mention.binds and not mention.owner}
    if "load" not in own:
        home.tree.body[:0] = ast.parse("from firmware.memory.modules import load").body
        home.changed()
    nodes = (node for function in functions for node in ast.walk(function))
    used = own.intersection(node.id for node in nodes if isinstance(node, ast.Name))
    imports = ast.parse(";".join(f"from {home.name} import {each}" for each in sorted(used))).body
    return Module(_path_of(name), ast.Module(imports + functions, []), source=home.path)
