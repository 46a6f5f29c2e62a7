"""A program's file, and those beside it that belong to it."""

import ast
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

from boards.parts.imports import imported_by
from dotcade.errors import UserError

LIBRARIES = "lib"  # A board imports from there too.
_MOST_BYTES = 256 << 10
_EXAMPLE = Path(__file__).parent.with_name("examples") / "message.py"
_OURS = ("boards", "firmware", "hal")


@dataclass(frozen=True)
class Program:
    path: Path  # Of its folder.
    main: str

    @classmethod
    def at(cls, file: Path) -> "Program":
        if str(file) == _EXAMPLE.stem and not file.exists():
            file = _EXAMPLE
        if not file.is_file():
            fault = "is a folder" if file.is_dir() else "does not exist"
            raise UserError(f"{file} {fault}; --program takes a .py file, and --add a game")
        if file.stat().st_size > _MOST_BYTES:
            raise UserError(f"{file} is over {_MOST_BYTES >> 10} KB, which no board can compile")
        return cls(file.absolute().parent, file.name)

    def module_names(self) -> set[str]:
        """It, and the files that it imports in turn."""
        found, wanted = set(), [self.main]
        while wanted:
            file = wanted.pop()
            if file not in found and (file == self.main or (self.path / file).is_file()):
                found.add(file)
                for module in self._imported_by(file):
                    wanted += [f"{top}{path}" for top in ("", "lib/") for path in paths_of(module)]
        return found

    def data_files(self) -> list[str]:
        """Those whose names it has in quotes."""
        modules = self.module_names()
        nodes = (node for file in modules for node in ast.walk(self._tree(file)))
        texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
        paths = (PurePosixPath(text) for text in texts if isinstance(text, str))
        inside = {str(path) for path in paths if not (path.is_absolute() or ".." in path.parts)}
        return sorted(file for file in inside - modules if os.path.isfile(self.path / file))

    def source(self, file: str) -> str:
        """However an editor has saved it, and with its sprites' PNGs written into it."""
        try:
            source = decode_source((self.path / file).read_bytes())
            compile(source, file, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError) as error:
            if isinstance(error, SyntaxError) and error.lineno:
                raise UserError(f"{file}:{error.lineno}: SyntaxError: {error.msg}") from None
            raise UserError(f"{file} is not Python in UTF-8; save it as that") from None
        return self._with_pictures(source) if file == self.main else source

    def _with_pictures(self, source: str) -> str:
        sources = [(self.path / file).read_bytes() for file in self.module_names()]
        if not any(b"Sprite" in one and b".png" in one.lower() for one in sources):
            return source
        from dotcade.compiling.printing import source_of  # Few programs need wait for these.
        from dotcade.kit.pictures import put_sheets

        tree = ast.parse(source)
        return source_of(tree) if put_sheets(tree, self.path, sources) else source

    def _tree(self, file: str) -> ast.Module:
        """Empty for a compiled library, and for a mistake, which running it will name."""
        with suppress(OSError, SyntaxError, ValueError, RecursionError):
            return ast.parse((self.path / file).read_bytes())
        return ast.Module([], [])

    def _imported_by(self, file: str) -> Iterator[str]:
        tree = self._tree(file)
        package = PurePosixPath(file.removeprefix(f"{LIBRARIES}/")).parent.parts
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                parents = package[: len(package) + 1 - node.level]
                node.module = ".".join(filter(None, (*parents, node.module)))
        return (name for name in imported_by(tree) if name.partition(".")[0] not in _OURS)


def paths_of(module: str) -> Iterator[str]:
    """Where it and the packages above it may be."""
    parts = module.split(".")
    for count in range(1, len(parts) + 1):
        stem = "/".join(parts[:count])
        yield from (f"{stem}{end}" for end in (".py", ".mpy", "/__init__.py", "/__init__.mpy"))
