"""Moves the methods that play never calls into a file of their own, which a short heap drops.

Each leaves behind a stub that loads the file, so calling one is always safe. A private method goes
too, with no stub, if only those call it.
"""

import ast
from collections.abc import Iterator, Sequence

from dotcade.compiling.module import Module
from dotcade.compiling.program import Replacer
from firmware.memory.lifetimes import NOT_IN_PLAY

ASIDE = "_aside"  # After a module's name: the one with the methods that it has lost.
_HEAD = "firmware.memory.aside"  # It has a row among the exceptions.
_STUB = """def {name}(*a, **k): return load("{head}").{moved}(*a, **k)"""


def set_aside(modules: Sequence[Module]) -> list[Module]:
    """Gives the new modules. The one that the stubs load has the others bundled into it."""
    made, head = [], ""
    for module in modules:
        moved: list[ast.stmt] = []
        for kind in module.every(ast.ClassDef):
            if roots := NOT_IN_PLAY.get(f"{module.name}.{kind.name}"):
                moved += _move(module, kind, roots)
                for name in (_new_name(kind, root) for root in roots):
                    head += (
                        f"from {module.name}{ASIDE} import {name} as _{name}; {name} = _{name}\n"
                    )
        if moved:
            made.append(_module_of(moved, module))
    return made + [Module(_HEAD.replace(".", "/") + ".py", ast.parse(head))] * bool(made)


def _new_name(kind: ast.ClassDef, method: str) -> str:
    return f"{kind.name}_{method.strip('_')}"


def _move(module: Module, kind: ast.ClassDef, roots: Sequence[str]) -> Iterator[ast.stmt]:
    methods = {node.name: node for node in kind.body if isinstance(node, ast.FunctionDef)}
    going = {name: methods[name] for name in roots}
    while followers := set(_called_only_by(going, methods, module)):
        going |= {name: methods[name] for name in followers}
    remains: dict[ast.AST, list[ast.stmt] | ast.expr] = {}
    for name, method in methods.items():
        if name in going:
            stub = _STUB.format(name=name, head=_HEAD, moved=_new_name(kind, name)) * (
                name in roots
            )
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


def _module_of(functions: list[ast.stmt], home: Module) -> Module:
    home.changed()
    own = {mention.name for mention in home.mentions if mention.binds and not mention.owner}
    if "load" not in own:
        home.tree.body[:0] = ast.parse("from firmware.memory.modules import load").body
        home.changed()
    nodes = (node for function in functions for node in ast.walk(function))
    used = own.intersection(node.id for node in nodes if isinstance(node, ast.Name))
    imports = ast.parse(";".join(f"from {home.name} import {name}" for name in sorted(used))).body
    path = home.path.removesuffix(".py") + ASIDE + ".py"
    return Module(path, ast.Module(imports + functions, []), source=home.path)
