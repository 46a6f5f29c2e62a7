"""Rewrites a game so that it walks its sets and dicts in the same order on every Python.

One that is only ever looked up in stays as it is, since Python's own is faster and smaller.
"""

import ast
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import reduce
from itertools import takewhile

_CLASSES = {  # The module and the class that takes each one's place.
    "set": ("firmware.model.ordered_set", "Set"),
    "frozenset": ("firmware.model.ordered_set", "FrozenSet"),
    "dict": ("firmware.model.ordered_dict", "Dict"),
}
SETS = ("set", "frozenset")  # All that the desktop needs: its dicts have their order.
SETS_AND_DICTS = tuple(_CLASSES)
_LOOK_UPS = ("add", "clear", "discard", "get", "remove", "setdefault")
_PAIRS_AT_ONCE = 16  # A board builds a list on its small stack.


def walked_names(sources: Iterable[bytes]) -> set[str]:
    """The variables and attributes that a game's files use for anything but looking up.

    A set or a dict that is written out counts as a use of `set` or `dict`.
    """
    nodes: list[ast.AST] = []
    for source in sources:
        with suppress(SyntaxError, ValueError):  # Importing it will say so.
            nodes += ast.walk(ast.parse(source))
    names = set()
    for node in set(nodes).difference(map(_looked_up_in, nodes)):
        match node:
            case (
                ast.Name(name, ast.Load())
                | ast.Attribute(_, name, ast.Load())
                | ast.AugAssign(ast.Name(name) | ast.Attribute(_, name))
                | ast.alias(name, str())
            ):
                names.add(name)
            case ast.Set() | ast.SetComp():
                names.add("set")
            case ast.Dict() | ast.DictComp():
                names.add("dict")
    return names


def _looked_up_in(node: ast.AST) -> ast.expr | None:
    match node:
        case ast.Subscript(value) | ast.Call(ast.Name("len"), [value]):
            return value
        case ast.Compare(_, [ast.In() | ast.NotIn()], [value]):
            return value
        case (  # The console only looks up in these.
            ast.keyword("colours" | "sprites", value)
            | ast.Call(ast.Attribute(_, "tiles" | "touches"), [_, _, _, value, *_])
        ):
            return value
        case ast.Call(ast.Attribute(value, method), arguments):
            return value if method in _LOOK_UPS or (method == "pop" and arguments) else None
    return None


def put_in_order(tree: ast.Module, walked: Collection[str], kinds: Collection[str]) -> bool:
    """Whether the module had to change. Every statement stays on its line."""
    rewriter = _Rewriter(tree, walked, kinds)
    rewriter.visit(tree)
    rewriter.add_imports(tree)
    ast.fix_missing_locations(tree)
    return rewriter.changed


class _Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, walked: Collection[str], kinds: Collection[str]) -> None:
        # The console makes `saved` an ordered dict if the game has imported that class.
        self._used = {"dict"} if "saved" in walked and "dict" in kinds else set()
        self.changed = bool(self._used)
        self._kinds = kinds
        self._has_any = any(kind in walked for kind in kinds)
        self._left: set[ast.AST | None] = set()  # The nodes that stay as they are.
        self._hidden: set[str] = set()  # The names that the module gives a meaning of its own.
        # An import cannot share the first line with a `def` or a `class`.
        self._may_import = not (tree.body and hasattr(tree.body[0], "body"))
        for node in ast.walk(tree):
            self._left.add(_looked_up_in(node))
            match node:
                case ast.Assign(targets, value) if _only_looked_up(targets, walked):
                    self._left.add(value)
                case ast.AnnAssign(target, _, value) if _only_looked_up([target], walked):
                    self._left.add(value)
                case ast.ClassDef(bases=bases):
                    self._left.update(bases)
                case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                    self._hidden.add(name)
        self._left -= {node for node in self._left if _copies_a_dict(node)}
        self._left |= {node.func for node in self._left if isinstance(node, ast.Call)}

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        new = None if node in self._left else self._replacement(node)
        self.changed |= bool(new)
        return ast.copy_location(new, node) if new else node

    def _replacement(self, node: ast.AST) -> ast.AST | None:
        dicts = "dict" in self._kinds
        match node:
            case ast.Name("set" | "frozenset" as kind, ast.Load()) if kind not in self._hidden:
                return self._class(kind)
            case ast.Set(items):
                return self._made("set", ast.List(items, ast.Load()))
            case ast.SetComp(item, loops):
                return self._made("set", ast.ListComp(item, loops))
            case ast.BinOp(ast.Call(ast.Attribute(_, "keys" | "items"), []) as view, how, other):
                return ast.BinOp(self._made("set", view), how, other)
            case ast.AugAssign(_, _, ast.Constant() | ast.BinOp(op=ast.LShift())):
                return None
            case ast.AugAssign(target, ast.BitOr() | ast.BitAnd() | ast.BitXor() as how, value):
                return ast.AugAssign(target, how, _as_list(value)) if self._has_any else None
            case ast.Dict(keys, values) if dicts and None not in keys:
                return self._dict_of(zip(filter(None, keys), values, strict=True))
            case ast.DictComp(key, value, loops) if dicts:
                return self._made("dict", ast.ListComp(ast.Tuple([key, value], ast.Load()), loops))
            case ast.Call(ast.Name("dict"), given, named) if dicts and "dict" not in self._hidden:
                if given or not all(word.arg for word in named):
                    return ast.Call(self._class("dict"), given, named)
                return self._dict_of((ast.Constant(word.arg), word.value) for word in named)
            case ast.Call(kind, [given], named) if dicts and _copies_a_dict(node):
                pairs = ast.Attribute(self._made("dict", given), "items", ast.Load())
                return ast.Call(kind, [ast.Call(pairs, [], [])], named)
            case ast.Attribute(ast.Name("dict"), "fromkeys") if dicts:
                return ast.Attribute(self._class("dict"), "fromkeys", ast.Load())
        return None

    def _dict_of(self, items: Iterable[tuple[ast.expr, ast.expr]]) -> ast.expr:
        # Not tuples, which a board would keep for good as constants.
        pairs: list[ast.expr] = [ast.List(list(pair), ast.Load()) for pair in items]
        starts = range(0, len(pairs) or 1, _PAIRS_AT_ONCE)
        lists: list[ast.expr] = [ast.List(pairs[at:][:_PAIRS_AT_ONCE], ast.Load()) for at in starts]
        return self._made("dict", reduce(lambda a, b: ast.BinOp(a, ast.Add(), b), lists))

    def _made(self, kind: str, items: ast.expr) -> ast.expr:
        return ast.Call(self._class(kind), [items], [])

    def _class(self, kind: str) -> ast.expr:
        self._used.add(kind)
        module, name = _CLASSES[kind]
        if self._may_import:
            return ast.Name("_" + name, ast.Load())
        arguments: list[ast.expr] = [ast.Constant(each) for each in (module, None, None, name)]
        imported = ast.Call(ast.Name("__import__", ast.Load()), arguments, [])
        return ast.Attribute(imported, name, ast.Load())

    def add_imports(self, tree: ast.Module) -> None:
        """They share the line of the first statement that they may follow or come before."""
        at = sum(1 for _ in takewhile(_comes_first, tree.body))
        for kind in sorted(self._used) if self._may_import else ():
            module, name = _CLASSES[kind]
            statement = ast.ImportFrom(module, [ast.alias(name, "_" + name)], 0)
            tree.body.insert(at, ast.copy_location(statement, tree.body[max(at - 1, 0)]))


def _copies_a_dict(node: ast.AST | None) -> bool:
    """A board's own dicts can be made from an ordered one's items, but not from itself."""
    match node:
        case ast.Call(ast.Name("dict" | "OrderedDict") | ast.Attribute(_, "OrderedDict"), [_]):
            return True
    return False


def _as_list(value: ast.expr) -> ast.expr:
    """If it is an ordered set or dict. That tells the one on the left to change in place."""
    named = ast.NamedExpr(ast.Name("_operand", ast.Store()), value)
    arguments: list[ast.expr] = [named, ast.Constant("_in_order"), ast.Name("_operand", ast.Load())]
    return ast.Call(ast.Name("getattr", ast.Load()), arguments, [])


def _comes_first(statement: ast.stmt) -> bool:
    match statement:
        case ast.ImportFrom("__future__") | ast.Expr(ast.Constant()):
            return True
    return False


def _only_looked_up(targets: list[ast.expr], walked: Collection[str]) -> bool:
    names = [getattr(target, "id", None) or getattr(target, "attr", None) for target in targets]
    return all(name and name not in walked for name in names)
