"""Unpacks a zip of a game's folder, as people make them."""

import atexit
import re
import shutil
import stat
import tempfile
import zlib
from functools import cache
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from dotcade.errors import UserError

MOST_BYTES = 16 << 20  # Of the zip, and of the game in it.
MOST_FILES = 1000
_MAIN = "game.py"
_CLUTTER = re.compile(r"(^|/)(\.[^/]|__macosx/|__pycache__/)", re.IGNORECASE)
# From the top, upwards, on another drive, or what Windows takes for a device.
_ELSEWHERE = re.compile(r"^/|(^|/)\.\.(/|$)|:|(^|/)(con|prn|aux|nul|com\d|lpt\d) *([./]|$)", re.I)
_ENCRYPTED = 1


def unpacked(path: Path) -> Path:
    """For a zip, a folder that lasts until the program ends. Any other path is given back."""
    if path.suffix.lower() != ".zip" or not path.is_file():
        return path
    found = path.stat()
    try:
        return _unpack(path.resolve(), path.stem, found.st_size, found.st_mtime_ns)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise UserError(f"{path} is not a whole zip file; download it or zip it again") from None
    except OSError as error:
        raise UserError(f"{path} cannot be unpacked: {error.strerror}") from None
    except UserError as error:
        raise UserError(f"{path} {error}") from None


@cache  # So that one zip is one folder, however often it is asked for.
def _unpack(path: Path, stem: str, size: int, _changed: int) -> Path:
    _check_size(size, 0)
    with ZipFile(path) as archive:
        top, entries = _game_in(archive)
        _check_size(sum(entry.file_size for entry in entries.values()), len(entries))
        scratch = tempfile.mkdtemp(prefix="dotcade-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        folder = Path(scratch, (top or stem).strip(". ") or "-")
        for name, entry in entries.items():
            if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (
                ZIP_STORED,
                ZIP_DEFLATED,
            ):
                raise UserError("has a password or an unusual compression; unzip it yourself")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(entry) as file:
                (folder / name).write_bytes(file.read(entry.file_size + 1))
    return folder


def _check_size(size: int, files: int) -> None:
    if size > MOST_BYTES or files > MOST_FILES:
        limits = f"{MOST_BYTES >> 20} MB or {MOST_FILES:,} files"
        raise UserError(f"holds over {limits}; zip only the game's own files")


def _game_in(archive: ZipFile) -> tuple[str, dict[str, ZipInfo]]:
    """The name of the outermost folder with a game.py, and its files by their paths inside it."""
    files = [(path, entry) for entry in archive.infolist() if (path := _path_of(entry))]
    homes = {path.parent for path, _ in files if path.name == _MAIN}
    if not homes:
        raise UserError(f"has no {_MAIN}; zip a game's folder")
    depth = min(len(home.parts) for home in homes)
    home, *others = sorted(home for home in homes if len(home.parts) == depth)
    if others:
        raise UserError(f"holds several games, such as {home} and {others[0]}; zip each by itself")
    inside: dict[str, ZipInfo] = {}
    seen = set()
    for path, entry in files:
        if path.is_relative_to(home):
            if str(path).casefold() in seen:
                raise UserError(f"holds {str(path)!r} twice, perhaps in other capitals; remove one")
            seen.add(str(path).casefold())
            inside[str(path.relative_to(home))] = entry
    return home.name, inside


def _path_of(entry: ZipInfo) -> PurePosixPath | None:
    """None for a folder, a link or clutter. Python's own file names are put in lower case."""
    name = entry.filename.replace("\\", "/")  # As PowerShell writes them.
    if _ELSEWHERE.search(name):
        raise UserError(f"names a file outside its folder, {name[:80]!r}; do not trust it")
    path = PurePosixPath(name)
    is_link = stat.S_ISLNK(entry.external_attr >> 16)
    if name.endswith("/") or not path.name or is_link or _CLUTTER.search(name):
        return None
    if path.name.lower() in (_MAIN, "__init__.py"):
        return path.with_name(path.name.lower())
    return path.with_suffix(".py") if path.suffix.lower() == ".py" else path
