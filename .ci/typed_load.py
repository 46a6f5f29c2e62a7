"""A mypy plugin: `load("a.b")` is the module a.b, with the types that an import would give."""

import ast
from collections.abc import Callable
from pathlib import Path

from mypy.checker import TypeChecker
from mypy.nodes import MypyFile, StrExpr
from mypy.plugin import FunctionContext, Plugin
from mypy.types import ExtraAttrs, Type

_LOAD = "firmware.memory.modules.load"
_AS_IN_A_FUNCTION = 20  # The priority that mypy gives such an import.


class TypedLoad(Plugin):
    def get_additional_deps(self, file: MypyFile) -> list[tuple[int, str, int]]:
        found = []
        if file.fullname.startswith("firmware.") and Path(file.path).is_file():
            for node in ast.walk(ast.parse(Path(file.path).read_bytes())):
                match node:
                    case ast.Call(ast.Name("load") | ast.Attribute(_, "load"), [first, *_]):
                        name = getattr(first, "value", None)
                        if isinstance(name, str) and name.startswith("firmware."):
                            found.append((_AS_IN_A_FUNCTION, name, node.lineno))
        return found

    def get_function_hook(self, fullname: str) -> Callable[[FunctionContext], Type] | None:
        return _module_named if fullname == _LOAD else None


def _module_named(call: FunctionContext) -> Type:
    name, checker = call.args[0][0], call.api
    assert isinstance(checker, TypeChecker)
    on_a_board = checker.tree.fullname.startswith("firmware.")
    if on_a_board and isinstance(name, StrExpr) and name.value.startswith("firmware."):
        members = checker.expr_checker.module_type(checker.modules[name.value]).extra_attrs
        assert members
        module = checker.named_type("builtins.object").copy_modified()
        module.extra_attrs = ExtraAttrs(members.attrs)
        return module
    return call.default_return_type


def plugin(version: str) -> type[Plugin]:
    return TypedLoad
