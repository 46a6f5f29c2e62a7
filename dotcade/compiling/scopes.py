"""Works out which scope each mention of a variable belongs to."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from dotcade.compiling.syntax import Definition, Function, bound_by
from dotcade.compiling.walking import children

_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Callable = Definition | ast.Lambda
_Declaration = ast.Global | ast.Nonlocal
# The commonest of the nodes that have no name and no scope. Asking for these first halves the time.
_PLAIN = {ast.Attribute, ast.BinOp, ast.Call, ast.Compare, ast.Constant, ast.If, ast.Subscript}


@dataclass(eq=False)
class Scope:
    node: ast.AST
    outer: "Scope | None"
    names: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)
    declared_nonlocal: set[str] = field(default_factory=set)

    def outwards(self) -> Iterator["Scope"]:
        """This and the scopes that its code can see, short of the module's."""
        scope: Scope | None = self
        while scope and scope.outer:
            if scope is self or not isinstance(scope.node, ast.ClassDef):
                yield scope
            scope = scope.outer


@dataclass(eq=False)
class Mention:
    node: ast.AST
    name: str
    place: Scope  # Where it stands.
    owner: Scope | None  # Whose variable it is. None for a global or a built-in.

    @property
    def binds(self) -> bool:
        return bound_by(self.node) is not None

    def rename(self, new: str) -> None:
        match self.node:
            case ast.Name():
                self.node.id = new
            case ast.arg():
                self.node.arg = new
            case ast.alias():
                self.node.asname = new
            case ast.Global(names) | ast.Nonlocal(names):
                names[names.index(self.name)] = new
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.ExceptHandler():
                self.node.name = new


def mentions_in(tree: ast.Module) -> list[Mention]:
    found: list[Mention] = []
    _visit(tree.body, Scope(tree, None), found)
    for mention in found:
        if not mention.owner:
            for scope in mention.place.outwards():
                if mention.name in scope.declared_global:
                    break
                if mention.name in scope.names and not isinstance(scope.node, ast.ClassDef):
                    mention.owner = scope
                    break
    return found


def _visit(nodes: Iterable[ast.AST | None], scope: Scope, found: list[Mention]) -> None:
    for node in filter(None, nodes):
        if type(node) in _PLAIN:
            _visit(children(node), scope, found)
            continue
        if type(node) is ast.Name:
            pass
        elif isinstance(node, _Callable):
            _visit(_evaluated_outside(node), scope, found)
            inner = Scope(node, scope)
            _visit(arguments_of(node) if isinstance(node, Function) else (), inner, found)
            _visit(node.body if isinstance(node.body, list) else [node.body], inner, found)
        elif isinstance(node, _Comprehension):
            first, *others = node.generators
            _visit([first.iter], scope, found)
            results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
            _visit([first.target, *first.ifs, *others, *results], Scope(node, scope), found)
        elif isinstance(node, ast.Assign):
            _visit([node.value, *node.targets], scope, found)
        elif isinstance(node, ast.NamedExpr):
            _visit([node.value], scope, found)
            home = scope
            while isinstance(home.node, _Comprehension) and home.outer:
                home = home.outer
            _visit([node.target], home, found)
        elif isinstance(node, _Declaration):
            found += [Mention(node, name, scope, None) for name in node.names]
            is_global = isinstance(node, ast.Global)
            (scope.declared_global if is_global else scope.declared_nonlocal).update(node.names)
        elif not isinstance(node, ast.arg) and (inside := children(node)):
            _visit(inside, scope, found)
        _note(node, scope, found)


def _note(node: ast.AST, scope: Scope, found: list[Mention]) -> None:
    bound = bound_by(node)
    if bound and bound not in scope.declared_nonlocal:
        scope.names.add(bound)
    if name := bound or (node.id if isinstance(node, ast.Name) else None):
        # A class's body reads the global until it has bound the name itself.
        is_member = isinstance(scope.node, ast.ClassDef) and name in scope.names
        found.append(Mention(node, name, scope, scope if is_member else None))


def _evaluated_outside(node: _Callable) -> list[ast.expr | None]:
    decorators = getattr(node, "decorator_list", [])
    if isinstance(node, ast.ClassDef):
        return [*decorators, *node.bases]
    return [*decorators, *node.args.defaults, *node.args.kw_defaults]


def arguments_of(function: Function) -> list[ast.arg]:
    given = function.args
    return [*given.args, *given.kwonlyargs, *filter(None, (given.vararg, given.kwarg))]
