"""Type-checks the drivers and every profile's settings against each board's own stubs.

That catches a pin, a keyword or a module that the board lacks. Needs the `lint` extra.
"""

import ast
import subprocess
import sys
import tempfile
from importlib import resources
from pathlib import Path

from boards.catalogue import BOARDS, Board
from boards.parts.imports import imported_by
from boards.profile import load_profile, names
from boards.startup import SETTINGS_FILE
from dotcade import ROOT
from dotcade.flashing.image import drive_files

# The stubs' list of a board's modules leaves out these, which every board has.
UNLISTED = {"__future__", "boards", "gc", "hal"}
OPTIONAL = {"alarm"}  # boards/boot.py does without it.


def board_code(board: Board) -> dict[str, bytes]:
    """All below the firmware that goes on this board, with every profile that fits it."""
    every_pin = ", ".join(f"board.{pin}" for pin in board.pins)
    files = {"catalogue_pins.py": f"import board\nPINS = [{every_pin}]\n".encode()}
    for profile in map(load_profile, names()):
        if board in profile.boards:
            image = drive_files(profile)
            files |= {
                path: image[path] for path in image if path.startswith(("hal", "boards", "safe"))
            }
            files[f"settings_{profile.name.replace('-', '_')}.py"] = image[SETTINGS_FILE]
    return files


def absent_modules(stub: str, files: dict[str, bytes]) -> set[str]:
    included = stub.partition("Included modules:")[2].splitlines()[0].replace(",", " ").split()
    imported = set()
    for source in files.values():
        imported |= {name.partition(".")[0] for name in imported_by(ast.parse(source))}
    return imported - set(included) - UNLISTED - OPTIONAL


def corrected_matrix_stub() -> bytes:
    """The published one asks for DigitalInOut objects where the module takes pins."""
    stub = (resources.files("rgbmatrix-stubs") / "__init__.pyi").read_bytes()
    return (
        stub.replace(b"digitalio.DigitalInOut", b"microcontroller.Pin")
        + b"import microcontroller\n"
    )


def passes(board: Board, folder: Path) -> bool:
    stub = (resources.files("board_definitions") / board.id / "__init__.pyi").read_text("utf-8")
    # The published stubs still give a board's screen the name that it had before version 9.
    stub = stub.replace("displayio.Display", "busdisplay.BusDisplay") + "import busdisplay\n"
    files = board_code(board)
    stubs = {"board.pyi": stub.encode(), "rgbmatrix.pyi": corrected_matrix_stub()}
    for path, data in (files | stubs).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    print(f"{board.id}: ", end="", flush=True)
    absent = absent_modules(stub, files)
    if absent:
        print(f"has no {', '.join(sorted(absent))}")
    # The boards share a cache. Under a relative path, mypy could take one's file for another's.
    cache = ROOT / ".mypy_cache" / "boards"
    mypy = [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={cache}", str(folder)]
    # For the settings' functions, whose bodies are still checked.
    mypy += ["--allow-untyped-defs", "--allow-untyped-calls"]
    return subprocess.run(mypy, cwd=folder).returncode == 0 and not absent


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        boards = [board for board in BOARDS.values() if not board.linux]
        results = [passes(board, Path(scratch, board.id)) for board in boards]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
