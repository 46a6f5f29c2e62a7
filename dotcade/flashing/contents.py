"""The console together with the games that are added to it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path

from boards.profile import Profile
from dotcade.compiling import compile_games, mpy, names_used
from dotcade.flashing.image import STARTERS, drive_files
from dotcade.flashing.plan import GAMES_FOLDER
from dotcade.flashing.protection import BOOT_LINES
from dotcade.kit.lineup import chosen_folders

_SO_SOURCE = "so it gets source, which starts more slowly and leaves less memory"
SQUEEZED = "As written, the source would not fit this chip, so its private names are shortened."


def why_source(version: str | None, ask: Callable[[str], bool | None] | None = None) -> str | None:
    """What to tell the user if this CircuitPython cannot be given compiled modules.

    `ask` gives the truth of an expression on the board, or None if that is out of reach.
    """
    if not mpy.is_installed():
        return f"This computer has no mpy-cross to compile for the board, {_SO_SOURCE}."
    if version is None or mpy.runs_on(version):
        return None
    if not ask:
        return f"CircuitPython {version} may take another bytecode, {_SO_SOURCE}."
    takes_ours = ask(f"__import__('sys').implementation._mpy & 255 == {mpy.VERSION}")
    if takes_ours is None:
        return f"The board did not say which bytecode it takes, {_SO_SOURCE}; try with --port."
    return None if takes_ours else f"CircuitPython {version} takes another bytecode, {_SO_SOURCE}."


def console_with_games(
    profile: Profile,
    folders: Sequence[Path] = (),
    compiled: bool = True,
    present: Mapping[str, bytes] | None = None,
    board_id: str | None = None,
) -> dict[str, bytes]:
    """`present` holds the games and programs that are on the drive already.

    The console keeps every name that a game uses, so a game finds on the board all that it found
    in the simulator.
    """
    games: dict[str, bytes] = {}
    folders = chosen_folders(profile, folders, names_in(present or {}))
    if folders:
        from dotcade.kit import added  # It loads the simulator, for its checks.

        games = added.files_for_drive(folders, profile, board_id)
        if not compiled:
            added.insist_source_fits(games, profile)
    if not (compiled or is_squeezed(profile, board_id)):
        return drive_files(profile) | games
    games = compile_games(games) if compiled else games
    replaced = set(map(_game_of, games)) - {""}  # Which stands for all that is no game.
    staying = {
        path: data for path, data in (present or {}).items() if _game_of(path) not in replaced
    }
    keep = names_used(staying | games)
    return drive_files(profile, compiled=compiled, squeezed=True, keep=keep) | games


def is_squeezed(profile: Profile, board_id: str | None) -> bool:
    """Whether source has to be. If the board is not known, it may be any of the profile's."""
    boards = [board for board in profile.boards if board_id in (None, board.id)]
    return any(board.chip.short_of_memory for board in boards)


def games_on(drive: Path, leaving: Collection[str] = ()) -> dict[str, bytes]:
    """Their modules, whether flashing put them there or their maker did."""
    found = (path for path in drive.glob(f"{GAMES_FOLDER}/*/**/*py") if path.is_file())
    paths = (path.relative_to(drive).as_posix() for path in found if path.name[0] != ".")
    return {path: (drive / path).read_bytes() for path in paths if _game_of(path) not in leaving}


def programs_on(drive: Path) -> dict[str, bytes]:
    """The owner's, at the top of the drive. One of them may later take the place of code.py."""
    found = (path for path in drive.glob("[!.]*.py") if path.is_file())
    return {
        path.name: path.read_bytes().removeprefix(BOOT_LINES)
        for path in found
        if path.name not in STARTERS
    }


def names_in(files: Iterable[str]) -> list[str]:
    """Of the games that these paths belong to."""
    return sorted({_game_of(path) for path in files if path.startswith(GAMES_FOLDER)} - {""})


def _game_of(path: str) -> str:
    return path.removeprefix(f"{GAMES_FOLDER}/").rpartition("/")[0].partition("/")[0]
