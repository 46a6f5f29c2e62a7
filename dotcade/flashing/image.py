"""The files that make up a console on a drive."""

from collections.abc import Collection

from boards.profile import Profile
from boards.startup import build_files
from dotcade import ROOT
from dotcade.compiling import compile_console, squeeze_console
from dotcade.compiling.cache import fingerprint
from dotcade.flashing.protection import protecting_files
from dotcade.kit.lineup import left_out

START_FILE = "code.py"
HEAP_FILE = "settings.toml"
FOR_PROGRAMS = "firmware/program/"
# Left to itself, CircuitPython's heap grows in six parts, and a collection takes a third longer.
# Every console needs more than this, so it takes nothing that a panel's buffers could have had.
_HEAP_SETTING = b"CIRCUITPY_HEAP_START_SIZE = 98304\n"
_RENAMED = {"firmware/main.py": START_FILE, "boards/safemode.py": "safemode.py"}
STARTERS = tuple(_RENAMED.values())


def drive_files(
    profile: Profile, *, compiled: bool = False, squeezed: bool = False, keep: Collection[str] = ()
) -> dict[str, bytes]:
    """Each path on the drive with its contents. Compiling leaves the names in `keep` alone.

    So does squeezing, which gives source that is rewritten to fit a small chip.
    """
    if not (compiled or squeezed):
        return _console_files(profile) | protecting_files(profile)
    files = (compile_console if compiled else squeeze_console)(_console_files(profile), keep)
    # Modules of two builds cannot work together. With this line code.py changes whenever they do,
    # so that flashing takes it away first and writes it last.
    files[START_FILE] += f"# Built as {fingerprint(sorted(files.items()))}.\n".encode()
    return files | protecting_files(profile)


def _console_files(profile: Profile) -> dict[str, bytes]:
    """Without what only a program uses, whose names would take from a match's heap."""
    files = source_files(profile) | {"boards/__init__.py": b""}
    unused = (FOR_PROGRAMS, *left_out(profile))
    return {path: data for path, data in files.items() if not path.startswith(unused)}


def source_files(profile: Profile) -> dict[str, bytes]:
    """The project's own bytes, but for the settings."""
    patterns = ("hal/*.py", "boards/safemode.py", "firmware/**/*.py", "firmware/**/*.bin")
    files = build_files(profile)
    if all(board.heap_kb for board in profile.boards):  # A board with less would crash at once.
        files[HEAP_FILE] = _HEAP_SETTING
    for pattern in patterns:
        for path in ROOT.glob(pattern):
            name = path.relative_to(ROOT).as_posix()
            if "/." not in name:
                files[_RENAMED.get(name, name)] = path.read_bytes()
    return files
