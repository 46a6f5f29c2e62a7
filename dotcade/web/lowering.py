"""Rewrites the parsers of game files, which are written for CPython, for the page's MicroPython."""

import ast
import warnings

_HOME = "simulator.web.cpython"
_METHODS = ("decode", "isprintable", "keys", "maketrans", "removeprefix", "translate")
_IN_LIBRARY = ("base64", "contextlib", "importlib", "itertools", "reprlib")
_FOR_TYPES = ("collections.abc", "typing")
_OPENING = f"from collections import OrderedDict\nfrom {_HOME} import methods as _methods\n"


def lowered(source: bytes) -> bytes:
    with warnings.catch_warnings(action="ignore"):  # sgfmill has an outdated escape.
        module = ast.parse(source)
    module.body = [line for line in module.body if not _names_a_type(line)]
    tree = ast.fix_missing_locations(_Lowering().visit(module))
    return (_OPENING + ast.unparse(tree)).encode()


def _names_a_type(line: ast.stmt) -> bool:
    match line:
        case ast.ImportFrom(module):
            return module in _FOR_TYPES
        case ast.Assign([ast.Name(name)], ast.BinOp() | ast.Subscript() | ast.Name()):
            return name.istitle()
    return False


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


class _Lowering(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.Import([ast.alias("re") as name]):
                return ast.ImportFrom(_HOME, [name], 0)
            case ast.Import([ast.alias(module)]) if module in _IN_LIBRARY:
                return ast.ImportFrom(_HOME, [ast.alias("library", module)], 0)
            case ast.ImportFrom(module, names) if module in _IN_LIBRARY:
                return ast.ImportFrom(f"{_HOME}.library", names, 0)
            case ast.ClassDef(title, [ast.Name("NamedTuple")], body=body):
                lines = [line for line in body if isinstance(line, ast.AnnAssign)]
                fields = [ast.unparse(line.target) for line in lines]
                defaults = ", ".join(ast.unparse(line.value) for line in lines if line.value)
                return ast.parse(f"{title} = _methods.named_tuple({fields}, [{defaults}])").body[0]
            case ast.List(items, ast.Load()) if any(
                isinstance(item, ast.Starred) for item in items
            ):
                lists = (
                    f"list({ast.unparse(item.value)})"
                    if isinstance(item, ast.Starred)
                    else f"[{ast.unparse(item)}]"
                    for item in items
                )
                return _expression(" + ".join(lists))
            case ast.Subscript(value, ast.Slice(start, None, ast.expr() as step)):
                return ast.Call(
                    _expression("_methods.stepped"), [value, start or ast.Constant(None), step], []
                )
            case ast.Call(ast.Attribute(value, method), arguments, keywords) if method in _METHODS:
                return ast.Call(_expression(f"_methods.{method}"), [value, *arguments], keywords)
            case ast.Call(ast.Name("zip") as function, arguments):
                return ast.Call(function, arguments, [])
            case ast.Call(
                ast.Attribute(_, "split") as function, [], [ast.keyword("maxsplit", count)]
            ):
                return ast.Call(function, [ast.Constant(None), count], [])
            case ast.Dict([], []):
                return _expression("OrderedDict()")
            case ast.Raise(error, ast.expr()):
                return ast.Raise(error)
        return node
