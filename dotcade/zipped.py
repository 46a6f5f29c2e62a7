"""Unpacks a zip of a game's folder, as people make them."""

import atexit
import re
import shutil
import stat
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from dotcade.errors import UserError

MOST_BYTES = 16 << 20  # Of the zip, and of the game in it.
MOST_FILES = 1000
_MAIN = "game.py"
# A board's drive cannot hold a name with a colon, so such a file is no part of a game.
_CLUTTER = re.compile(r"(^|/)(\.[^/]|__macosx/|__pycache__/)|:", re.IGNORECASE)
_ELSEWHERE = re.compile(r"^/|(^|/)\.\.(/|$)|^\w:")  # From the top, upwards, or on another drive.
_DEVICE = re.compile(r"(^|/)(con|prn|aux|nul|com\d|lpt\d) *([./]|$)", re.IGNORECASE)
_DOWNLOAD_MARKS = re.compile(r"(-main|-master)?( ?\(\d+\))?$")  # GitHub's, and a browser's.
# A string, or the modules in an import.
_NAMING = re.compile(r"""'[^'\n]*'|"[^"\n]*"|\bfrom +\.(?: +import .*|[\w.]+)""")
_COMPRESSIONS = (ZIP_STORED, ZIP_DEFLATED)
_ENCRYPTED = 1
_zips: dict[Path, Path] = {}  # For each unpacked folder.


def unpacked(path: Path) -> Path:
    """For a zip, a folder that lasts until the program ends. Any other path is given back."""
    if path.suffix.lower() != ".zip" or not path.is_file():
        return path
    found = path.stat()
    try:
        folder = _unpack(path.resolve(), path.stem, found.st_size, found.st_mtime_ns)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise UserError(f"{path} is not a whole zip file; download it or zip it again") from None
    except OSError as error:
        raise UserError(f"{path} cannot be unpacked: {error.strerror}") from None
    except UserError as error:
        raise UserError(f"{path} {error}") from None
    _zips[folder] = path
    return folder


def as_given(folder: Path) -> Path:
    """For messages: the zip that this folder came from, or else the folder."""
    return _zips.get(folder, folder)


@cache  # So that one zip is one folder, however often it is asked for.
def _unpack(path: Path, stem: str, size: int, _changed: int) -> Path:
    _check_size(size, 0)
    with ZipFile(path) as archive:
        top, entries = _game_in(archive)
        _check_size(sum(entry.file_size for entry in entries.values()), len(entries))
        files = {name: _read(archive, entry) for name, entry in entries.items()}
    scratch = tempfile.mkdtemp(prefix="dotcade-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    folder = Path(scratch, _DOWNLOAD_MARKS.sub("", top or stem).strip(". ") or "-")
    spellings = _spellings(data for name, data in files.items() if name.endswith(".py"))
    for name, data in files.items():
        target = folder / _as_spelled(name, spellings)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
    return folder


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in _COMPRESSIONS:
        raise UserError("has a password or an unusual compression; unzip it yourself")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _spellings(sources: Iterable[bytes]) -> dict[str, set[str]]:
    """How the code writes each name that it imports or has in quotes, by its lower case."""
    found = defaultdict(set)
    for source in sources:
        for text in _NAMING.findall(source.decode(errors="replace")):
            for word in re.findall(r"\w[\w.-]*" if text[0] in "\"'" else r"\w+", text):
                found[word.lower()].add(word)
    return found


def _as_spelled(name: str, spellings: dict[str, set[str]]) -> Path:
    """Windows, macOS and a board find LEVELS.TXT when the code says levels.txt. Linux does not."""
    parts = name.split("/")
    if name.lower().startswith("data/"):
        parts[0] = "data"
    for at, part in enumerate(parts):
        word = part.removesuffix(".py")
        written = spellings.get(word.lower(), {word})
        if word not in written and part not in (_MAIN, "data"):
            parts[at] = max(written) + part[len(word) :]
    return Path(*parts)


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
    if _DEVICE.search(name):
        raise UserError(f"holds {name[:80]!r}, which Windows takes for a device; rename that file")
    path = PurePosixPath(name)
    is_link = stat.S_ISLNK(entry.external_attr >> 16)
    if name.endswith("/") or not path.name or is_link or _CLUTTER.search(name):
        return None
    if path.name.lower() in (_MAIN, "__init__.py"):
        return path.with_name(path.name.lower())
    return path.with_suffix(".py") if path.suffix.lower() == ".py" else path
