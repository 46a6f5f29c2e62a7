"""A game's folder: the name that it gives the game, and the files that belong to the game."""

import ast
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

from dotcade.compiling.printing import source_of
from dotcade.errors import UserError
from dotcade.files.native import LONGEST_NAME
from dotcade.kit.libraries import LIB, libraries_in, may_be_library, redirect_imports
from dotcade.kit.ordering import SETS_AND_DICTS, put_in_order, walked_names
from dotcade.kit.pictures import put_icon, put_sheets
from dotcade.kit.text_files import TEXT_SUFFIXES, as_game_reads
from dotcade.zipped import unpacked
from firmware.games import BUILT_IN
from firmware.screens.menu import SETTINGS

PACKAGE = "dotcade_games"
MAIN, INIT = "game.py", "__init__.py"
DATA_SUFFIXES = (".bin", *TEXT_SUFFIXES)
_EXAMPLES = Path(__file__).parent.with_name("examples")
EXAMPLES = {name: _EXAMPLES / name for name in ("blocks", "rally", "raider", "checkers")}
ALL_EXAMPLES = EXAMPLES | {"clock": _EXAMPLES / "clock"}  # With what is not for playing.


@dataclass(frozen=True)
class Folder:
    path: Path  # As the user wrote it, for messages.
    name: str

    @property
    def package(self) -> str:
        return f"{PACKAGE}.{self.name}"

    def libraries(self) -> dict[str, str]:
        """Each name in the lib folder, with the package that it is imported from."""
        return dict.fromkeys(libraries_in(self.path), f"{self.package}.{LIB}")

    def module_names(self) -> set[str]:
        """The files that game.py and __init__.py may import in turn, whether they exist or not."""
        found = set()
        wanted = [MAIN, INIT]
        while wanted:
            file = wanted.pop()
            if file not in found and (self.path / file).is_file():
                wanted += self._imported_by(file, (self.path / file).read_bytes())
            found.add(file)
        return found

    def modules(self) -> dict[str, bytes]:
        """The game's code, without the tests and desktop tools that may lie beside it."""
        paths = {file: self.path / file for file in sorted(self.module_names())}
        return {file: path.read_bytes() for file, path in paths.items() if path.is_file()}

    def data_files(self) -> list[str]:
        """Those at the top of the folder or in its data folder."""
        paths = [*self.path.glob("*"), *self.path.glob("data/**/*")]
        return sorted(
            path.relative_to(self.path).as_posix()
            for path in paths
            if path.suffix.lower() in DATA_SUFFIXES and path.name[0] != "." and path.is_file()
        )

    def put_pictures(self, tree: ast.Module, file: str) -> bool:
        """Whether this module of the game's had to change."""
        if file == MAIN:
            return put_sheets(tree, self.path, self.modules().values())
        return file == INIT and put_icon(tree, self.path)

    def board_files(self) -> dict[str, bytes]:
        """The modules are in plain UTF-8, which is all that a board reads, and put in order."""
        modules, files = self.modules(), {}
        walked = walked_names(modules.values())
        for file, source in modules.items():
            tree = ast.parse(source)
            changed = put_in_order(tree, walked, SETS_AND_DICTS)
            changed |= redirect_imports(tree, self.libraries())
            changed |= self.put_pictures(tree, file)
            files[file] = (source_of(tree) if changed else decode_source(source)).encode()
        return {INIT: b""} | files | {f: as_game_reads(self.path / f) for f in self.data_files()}

    def _imported_by(self, file: str, source: bytes) -> Iterator[str]:
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError):
            return
        home = f"{self.package}."
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                parent = imported_from(node, self.package_of(file))
                names = [f"{parent}.{alias.name}" for alias in node.names]
            else:
                continue
            for name in filter(may_be_library, names):
                inside = name.removeprefix(home) if name.startswith(home) else f"{LIB}.{name}"
                parts = inside.split(".")
                for count in range(1, len(parts) + 1):
                    stem = "/".join(parts[:count])
                    yield from (f"{stem}.py", f"{stem}/{INIT}")

    def package_of(self, file: str) -> str:
        return ".".join((self.package, *PurePosixPath(file).parent.parts))


def imported_from(node: ast.ImportFrom, package: str) -> str:
    """The full name of the module in `from ... import`, as written in a module of `package`."""
    parts = package.split(".")
    parents = parts[: max(len(parts) + 1 - node.level, 0)] if node.level else []
    return ".".join(filter(None, (*parents, node.module)))


def name_for(path: Path) -> str:
    """The folder's name as a board's drive, its saves and the font can all hold it."""
    written = os.path.basename(os.path.abspath(path))
    letters = unicodedata.normalize("NFKD", written.casefold())
    words = re.findall(r"[^\W_]+", re.sub("['\u2019\u0300-\u036f]", "", letters))
    name = "_".join(words)
    if not name or not name.isascii():
        fault = "needs to be in Latin letters or digits"
    elif len(name) > LONGEST_NAME:
        fault = f"is longer than {LONGEST_NAME} characters"
    elif name in (*BUILT_IN, SETTINGS):
        fault = "is already in the menu"
    else:
        return name
    raise UserError(
        f"a game is named after its folder, and {written!r} {fault}; name the folder differently"
    )


def with_examples(paths: Iterable[Path], games: Collection[str]) -> list[Path]:
    """The same paths, and the example for each of these games that none of them holds."""
    paths = list(paths)
    held = [folder.name for folder in open_folders(paths)]
    return paths + [
        path for name, path in ALL_EXAMPLES.items() if name in games and name not in held
    ]


def _or_example(path: Path) -> Path:
    return path if path.exists() else ALL_EXAMPLES.get(str(path), path)


def open_folders(paths: Iterable[Path]) -> list[Folder]:
    """Each game once, in the order of a board's menu."""
    folders: dict[str, Folder] = {}
    for path in map(unpacked, map(_or_example, paths)):
        if not (path / MAIN).is_file():
            fault = f"has no {MAIN}" if path.is_dir() else "is not a folder"
            raise UserError(
                f"{path} {fault}; name a game's folder or zip, or start one: dotcade new DIR"
            )
        name = name_for(path)
        other = folders.setdefault(name, Folder(path, name)).path
        if not other.samefile(path):
            raise UserError(f"{other} and {path} would both be named {name}; rename one of them")
    return [folders[name] for name in sorted(folders)]
