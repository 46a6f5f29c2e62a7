"""Compiles a drive's modules for CircuitPython. docs/compiling.md describes the steps."""

import ast
from collections.abc import Collection, Mapping

from dotcade.compiling import mpy
from dotcade.compiling.cache import cached
from dotcade.compiling.constants import inline_constants
from dotcade.compiling.module import Module
from dotcade.compiling.names import short_names
from dotcade.compiling.printing import source_of
from dotcade.compiling.reach import spelled_out, words_in
from dotcade.compiling.stripping import strip

Files = Mapping[str, bytes]


def compile_console(files: Files, keep: Collection[str] = ()) -> dict[str, bytes]:
    """The same drive, compiled as one program. The names in `keep` stay as they are.

    CircuitPython starts only .py files, so those at the top of the drive stay source.
    """
    return cached((sorted(files.items()), sorted(keep)), lambda: _compile_console(files, keep))


def _compile_console(files: Files, keep: Collection[str]) -> dict[str, bytes]:
    sources = {path: data for path, data in files.items() if path.endswith(".py")}
    trees = {path: ast.parse(sources[path]) for path in sorted(sources)}
    modules = [Module(path, tree) for path, tree in trees.items() if "/" in path]
    for module in modules:
        strip(module.tree)
    at_top = (words_in(ast.unparse(tree)) for path, tree in trees.items() if "/" not in path)
    reached = set[str]().union(*at_top, *map(spelled_out, modules))
    inline_constants(modules, reached.union(keep))
    # Numbered first and kept afterwards, so that adding a game changes few files.
    numbers = {old: new for old, new in short_names(modules, reached).items() if old not in keep}
    built = dict(files)
    for module in modules:
        del built[module.path]
        code = mpy.compiled(source_of(module.tree), _name_in_tracebacks(module))
        built[_compiled_path(module.path)] = mpy.renamed(code, numbers)
    return built


def compile_games(files: Files) -> dict[str, bytes]:
    """Each module by itself, with every name as its maker wrote it. An empty one stays empty."""
    built = {}
    for path, data in files.items():
        tree = ast.parse(data) if path.endswith(".py") and data else None
        # CircuitPython compiles `async` in a way of its own.
        if not tree or any(isinstance(node, ast.AsyncFunctionDef) for node in ast.walk(tree)):
            built[path] = data
        elif b"__file__" in data:
            _FileAsSource().visit(tree)
            built[_compiled_path(path)] = mpy.compiled(source_of(tree), path)
        else:
            built[_compiled_path(path)] = mpy.compiled(data.decode(), path)
    return built


def names_used(files: Files) -> set[str]:
    """Every name that these modules might ask the console for, and some that they do not."""
    return set[str]().union(
        *(mpy.names_in(data) for path, data in files.items() if path.endswith(".mpy")),
        *(words_in(data.decode("latin-1")) for path, data in files.items() if path.endswith(".py")),
    )


class _FileAsSource(ast.NodeTransformer):
    """Games find their data with `__file__.replace("game.py", ...)`."""

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.Name("__file__", ast.Load()) | ast.Attribute(_, "__file__", ast.Load()):
                return ast.parse(f"{ast.unparse(node)}.replace('.mpy', '.py')", mode="eval").body
        return node


def _compiled_path(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


def _name_in_tracebacks(module: Module) -> str:
    """A board holds the module's name already, and would keep its path as well."""
    return module.path if module.path.endswith("/__init__.py") and module.tree.body else module.name
