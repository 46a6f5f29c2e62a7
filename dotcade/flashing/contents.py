"""The console together with the games that are added to it."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from boards.profile import Profile
from dotcade.compiling import compile_games, names_used
from dotcade.flashing.image import drive_files
from dotcade.flashing.plan import GAMES_FOLDER

UNKNOWN_BYTECODE = (
    "Dotcade does not know this CircuitPython's bytecode, so it copies source, "
    "which starts more slowly and leaves less memory."
)


def console_with_games(
    profile: Profile,
    folders: Sequence[Path] = (),
    compiled: bool = True,
    present: Mapping[str, bytes] | None = None,
) -> dict[str, bytes]:
    """`present` holds the modules of games that are on the drive already.

    The console keeps every name that a game uses, so a game finds on the board all that it found
    in the simulator.
    """
    games: dict[str, bytes] = {}
    if folders:
        from dotcade.kit.added import files_for_drive  # It loads the simulator, for its checks.

        games = files_for_drive(folders, profile)
    if not compiled:
        return drive_files(profile) | games
    games = compile_games(games)
    replaced = set(map(_game_of, games))
    staying = {
        path: data for path, data in (present or {}).items() if _game_of(path) not in replaced
    }
    return drive_files(profile, compiled=True, keep=names_used(staying | games)) | games


def games_on(drive: Path, leaving: Collection[str] = ()) -> dict[str, bytes]:
    """Their modules, whether flashing put them there or their maker did."""
    found = (path for path in drive.glob(f"{GAMES_FOLDER}/*/**/*py") if path.is_file())
    paths = (path.relative_to(drive).as_posix() for path in found if path.name[0] != ".")
    return {path: (drive / path).read_bytes() for path in paths if _game_of(path) not in leaving}


def _game_of(path: str) -> str:
    return path.removeprefix(f"{GAMES_FOLDER}/").rpartition("/")[0].partition("/")[0]
