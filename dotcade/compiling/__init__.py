"""Compiles a drive's modules for CircuitPython. docs/internals/compiling.md describes the steps."""

import ast
from collections.abc import Callable, Collection, Mapping

from dotcade.compiling import mpy
from dotcade.compiling.bundles import bundles_of, shorten_exceptions
from dotcade.compiling.cache import cached
from dotcade.compiling.constants import inline_constants
from dotcade.compiling.joining import Joined, join
from dotcade.compiling.lines import with_first_lines_only
from dotcade.compiling.module import Module
from dotcade.compiling.names import as_numbers, number_attributes, number_locals, with_short_names
from dotcade.compiling.printing import source_of
from dotcade.compiling.program import Program
from dotcade.compiling.promised import PROMISED
from dotcade.compiling.pruning import Exports, prune
from dotcade.compiling.reach import mark_public, words_in
from dotcade.compiling.setting_aside import set_aside
from dotcade.compiling.stripping import strip
from dotcade.compiling.texts import gather_messages, store_texts
from dotcade.compiling.tuning import (
    drop_class_labels,
    enter_as_names,
    packages_asked_for_files,
    put_common_names_first,
)

PLACES_FILE = "firmware/shell/places.txt"  # firmware.shell.tracebacks reads it.
_STORED_TEXTS = "firmware/memory/stored_texts.py"
Files = Mapping[str, bytes]


def compile_console(files: Files, keep: Collection[str] = ()) -> dict[str, bytes]:
    """The same drive, compiled as one program. The names in `keep` stay as they are.

    CircuitPython starts only .py files, so those at the top of the drive stay source.
    """
    return _cached(_compile_console, files, keep)


def squeeze_console(files: Files, keep: Collection[str] = ()) -> dict[str, bytes]:
    """The same steps, short of bundling and compiling: source that a small chip has room for."""
    return _cached(_squeeze_console, files, keep)


def _cached(
    build: Callable[[Files, Collection[str]], dict[str, bytes]], files: Files, keep: Collection[str]
) -> dict[str, bytes]:
    """Only the names that the console has can change it, so most edits to a game cost no build."""
    sources = (f"{path} {data.decode()}" for path, data in files.items() if path.endswith(".py"))
    shared = words_in(" ".join([*keep, *PROMISED])) & words_in(" ".join(sources))
    inputs = build.__name__, sorted(files.items()), sorted(shared)
    return cached(inputs, lambda: build(files, shared))


def _squeeze_console(files: Files, keep: Collection[str]) -> dict[str, bytes]:
    modules, starters, built = _parsed(files)
    inline_constants(modules)
    program = Program(modules, starters, keep)
    exports = _numbered(program, prune(program))
    for joined in join(program, {name: [name] for name in program.modules}, exports):
        built[joined.head.path] = with_short_names(source_of(joined.tree)).encode()
    return built


def _compile_console(files: Files, keep: Collection[str]) -> dict[str, bytes]:
    modules, starters, built = _parsed(files)
    places = ""
    # A board keeps a module's name once it has loaded that, so these may as well be names at once.
    packages = {module.name.rpartition(".")[0] for module in modules}
    module_names = packages.union(module.name for module in modules)
    for joined in _joined(modules, starters, keep):
        name, path = _name_in_tracebacks(joined.head), _compiled_path(joined.head.path)
        places += "".join(f"{name} {at} {line} {source}\n" for at, line, source in joined.places)
        texts = enter_as_names(joined.tree, module_names)
        code = mpy.with_an_object(with_first_lines_only(mpy.compiled(source_of(joined.tree), name)))
        built[path] = mpy.renamed(code, as_numbers(mpy.names_in(code)) | texts)
    return built | {PLACES_FILE: places.encode()}


def _parsed(files: Files) -> tuple[list[Module], list[Module], dict[str, bytes]]:
    """The stripped modules, the source at the top of the drive, and every file but the modules."""
    paths = sorted(path for path in files if path.endswith(".py"))
    modules = [Module(path, ast.parse(files[path])) for path in paths if "/" in path]
    starters = [Module(path, ast.parse(files[path])) for path in paths if "/" not in path]
    mark_public(modules)
    for module in modules:
        strip(module.tree)
        module.changed()
    modules += gather_messages(modules) if _STORED_TEXTS in files else []
    others = {path: data for path, data in files.items() if path not in paths or "/" not in path}
    return modules, starters, others | store_texts(modules)


def _numbered(program: Program, exports: Exports) -> Exports:
    number_locals(program)
    new_names = number_attributes(program, exports)
    return {
        module: {new_names.get(name, name): symbol for name, symbol in names.items()}
        for module, names in exports.items()
    }


def _joined(modules: list[Module], starters: list[Module], keep: Collection[str]) -> list[Joined]:
    shorten_exceptions(modules)
    inline_constants(modules)
    program = Program(modules + set_aside(modules), starters, keep)
    exports = prune(program)
    bundles = bundles_of(program, exports)
    exports = _numbered(program, exports)
    drop_class_labels(program)
    with_files = packages_asked_for_files(program)
    files = [
        joined
        for joined in join(program, bundles, exports)
        # A folder alone is a package too, and has no file's name for a board to keep.
        if joined.tree.body or not joined.head.is_package or joined.head.name in with_files
    ]
    for joined in files:
        if joined.places:
            put_common_names_first(joined.tree)
    return files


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
    compiled = [data for path, data in files.items() if path.endswith(".mpy")]
    return set[str]().union(
        *map(mpy.names_in, compiled),
        *map(mpy.long_names_in, compiled),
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
    return module.path if module.is_package and module.tree.body else module.name
