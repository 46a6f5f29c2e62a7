"""Makes a folder importable by the name that it has on a board: dotcade_games.NAME."""

import ast
import builtins
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from dotcade.kit.folder import INIT, PACKAGE, Folder
from dotcade.kit.libraries import redirect_imports
from dotcade.kit.ordering import SETS, SETS_AND_DICTS, put_in_order, walked_names
from dotcade.kit.text_files import open_for_game
from firmware.memory import modules


class _UncachedLoader(SourceFileLoader):
    """Cached bytecode would hide an edit of the same length within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        tree = ast.parse(self.get_data(self.path), self.path)
        folder = _FINDER.folders[fullname.split(".")[1]]
        kinds = SETS_AND_DICTS if _FINDER.rewriters else SETS
        put_in_order(tree, walked_names(folder.modules().values()), kinds)
        redirect_imports(tree, folder.libraries() | {"micropython": "dotcade.kit"})
        folder.put_pictures(tree, Path(self.path).relative_to(folder.path).as_posix())
        for rewriter in _FINDER.rewriters:
            tree = rewriter.visit(tree)
        return compile(tree, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"open": open_for_game}
        super().exec_module(module)


class _Finder:
    def __init__(self) -> None:
        self.folders: dict[str, Folder] = {}
        self.rewriters: Sequence[ast.NodeTransformer] = ()

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        top, *parts = fullname.split(".")
        if top != PACKAGE or (parts and parts[0] not in self.folders):
            return None
        if not parts:
            return ModuleSpec(fullname, None, is_package=True)
        place = self.folders[parts[0]].path.joinpath(*parts[1:])
        files = [place / INIT] + [place.parent / f"{place.name}.py"] * (len(parts) > 1)
        for file in filter(Path.is_file, files):
            loader = _UncachedLoader(fullname, str(file))
            return spec_from_file_location(fullname, file, loader=loader)
        for file in filter(Path.is_file, (file.with_suffix(".mpy") for file in files)):
            raise ImportError(f"only a board can run {file.name}; use the library's .py files")
        return ModuleSpec(fullname, None, is_package=True) if place.is_dir() else None


_FINDER = _Finder()


def install(folder: Folder, *rewriters: ast.NodeTransformer) -> None:
    """Takes the place of any earlier game of the same name.

    The `rewriters` are for checking it, and are given the game as it goes to a board.
    """
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
    _FINDER.folders[folder.name] = Folder(folder.path.resolve(), folder.name)
    _FINDER.rewriters = rewriters
    modules.forget_added_games()
