"""Works out what flashing has to change on a drive. Changes nothing."""

import shutil
import sys
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from dotcade.errors import UserError
from dotcade.flashing import manifest
from dotcade.flashing.image import HEAP_FILE, START_FILE
from dotcade.flashing.manifest import Manifest, digest
from dotcade.flashing.protection import (
    BOOT_FILE,
    SAVES_FILE,
    boot_file_on,
    holds_saves,
    with_boot_lines,
)

BACKUP_FOLDER = "dotcade_backup"
GAMES_FOLDER = "dotcade_games"
_RUNS_INSTEAD = "code.txt"  # CircuitPython prefers it to code.py.
_SIDECAR_BYTES = 4096
_ENTRY_BYTES = 64  # Of a file in its folder.


@dataclass
class Plan:
    drive: Path
    before: Manifest
    after: Manifest
    backups: dict[str, str] = field(default_factory=dict)  # The owner's files, and where they go.
    removals: list[str] = field(default_factory=list)
    copies: dict[str, bytes] = field(default_factory=dict)  # In the order of writing.
    kept_games: list[str] = field(default_factory=list)

    @property
    def changes_drive(self) -> bool:
        return bool(self.backups or self.removals or self.copies or self.before != self.after)

    def disown(self, paths: Iterable[str], are_originals: bool) -> None:
        """No later flash may remove an original, or a file that the owner had put there already."""
        for path in paths:
            if are_originals or not (path in self.copies or path in self.before.files):
                self.after.files.pop(path, None)

    @property
    def incomplete_games(self) -> set[str]:
        """Kept games whose adding was interrupted."""
        absent = [path for path in self.after.files if not (self.drive / path).exists()]
        return _games(absent).intersection(self.kept_games)

    @property
    def compiled_games(self) -> set[str]:
        """Kept games that only a CircuitPython with the same bytecode can run."""
        compiled = [path for path in self.after.files if path.endswith(".mpy")]
        return _games(compiled).intersection(self.kept_games)

    @property
    def during(self) -> Manifest:
        """Claims both the old files and the new, so that an interrupted flash can be finished."""
        old, new = self.before.files, self.after.files
        both = {path: sorted({*old.get(path, ()), *new.get(path, ())}) for path in old | new}
        return Manifest(self.after.profile, both)


def make_plan(
    drive: Path, wanted: Mapping[str, bytes], profile: str, dropped_games: Collection[str] = ()
) -> Plan:
    """The games on the drive stay, unless they are wanted anew or dropped."""
    before = Manifest.read(drive)
    damaged = (drive / manifest.NAME).exists() and before == Manifest()
    for path in _unlisted_games(drive, before):
        before.files[path] = []  # With no digest, it is backed up rather than removed.
    if HEAP_FILE in wanted and (drive / HEAP_FILE).is_file():
        settings = (drive / HEAP_FILE).read_bytes()
        if not settings:  # As CircuitPython makes it.
            before.files.setdefault(HEAP_FILE, []).append(digest(settings))
        elif not before.owns(HEAP_FILE, settings):  # It may hold the owner's passwords.
            wanted = {path: data for path, data in wanted.items() if path != HEAP_FILE}
    boot = _beside_owners_boot(drive, before, wanted)
    wanted = {path: data for path, data in wanted.items() if not (boot and path == BOOT_FILE)}
    plan = Plan(drive, before, Manifest(profile, {p: [digest(d)] for p, d in wanted.items()}))
    wanted |= boot
    on_drive = _games(before.files)
    for game in dropped_games:
        if game not in on_drive:
            known = ", ".join(sorted(on_drive)) or "none"
            raise UserError(f"no game named {game!r} was added to {drive}; it has: {known}")
    unmentioned = on_drive - _games(wanted) - set(dropped_games)
    plan.kept_games = sorted(game for game in unmentioned if (drive / GAMES_FOLDER / game).is_dir())

    for path in sorted(before.files.keys() - wanted.keys()):
        if _is_kept(path, plan.kept_games):
            plan.after.files[path] = before.files[path]
        elif (drive / path).is_file():
            if before.owns(path, (drive / path).read_bytes()):
                plan.removals.append(path)
            elif _games([path]):  # Left in place, it would keep half a game in the menu.
                _back_up(plan, path)
    # The saves' file comes late, when the others have filled the holes that would split it.
    for path in sorted(wanted, key=lambda path: (path == START_FILE, path == SAVES_FILE, path)):
        _plan_copy(plan, path, wanted[path])
    for path in wanted:
        _unhide(plan, path)
    if (drive / _RUNS_INSTEAD).exists():
        _back_up(plan, _RUNS_INSTEAD)
    if damaged:
        _back_up(plan, manifest.NAME)
    return plan


def check_space(plan: Plan) -> None:
    total, _, free = shutil.disk_usage(plan.drive if plan.drive.exists() else plan.drive.parent)
    # FAT stores every file in whole clusters, whose size follows from the drive's.
    cluster = 512 if total <= 1 << 20 else 1024 if total <= 4 << 20 else 4096

    def stored(size: int) -> int:
        return -(-size // cluster) * cluster

    def freed(path: str) -> int:
        replaced = (plan.drive / path).is_file() and path not in plan.backups
        return stored((plan.drive / path).stat().st_size) if replaced else 0

    new_paths = (*plan.copies, *plan.backups.values())
    folders = {folder for path in new_paths for folder in (plan.drive / path).parents}
    needed = (
        sum(max(0, stored(len(data)) - freed(path)) for path, data in plan.copies.items())
        + sum(cluster for folder in folders if not folder.is_dir())
        + sum(_ENTRY_BYTES for path in new_paths if not (plan.drive / path).exists())
        + 2 * stored(len(plan.during.encode()))
        - sum(map(freed, plan.removals))
    )
    if sys.platform == "darwin":
        # The ._ files that exist at once: of one module's folders, of itself, of code.py, and of
        # the manifest and its draft.
        deepest = max((path.count("/") for path in new_paths), default=0)
        needed += _SIDECAR_BYTES * (deepest + 4)
    if sum(stored(len(data)) for data in plan.copies.values()) > total:
        raise UserError(
            f"{plan.drive} holds only {total // 1024} KB, too little even when it is empty; source "
            "takes twice the room of compiled modules, and console.games can leave games out"
        )
    if plan.changes_drive and needed > free:
        raise UserError(
            f"{plan.drive} has {free // 1024} KB free and this needs {-(-needed // 1024)} KB; "
            "move some of your files off it, and empty the bin. Nothing was changed"
        )


def _beside_owners_boot(
    drive: Path, before: Manifest, wanted: Mapping[str, bytes]
) -> dict[str, bytes]:
    """The owner's boot file with our lines in it, if there is one. No manifest lists that."""
    boot = boot_file_on(drive)
    if BOOT_FILE in wanted and (drive / boot).is_file():
        present = (drive / boot).read_bytes()
        if not (before.owns(boot, present) or wanted[BOOT_FILE].startswith(present)):
            return {boot: with_boot_lines(present)}
    return {}


def _plan_copy(plan: Plan, path: str, data: bytes) -> None:
    target = plan.drive / path
    if path.casefold() in map(str.casefold, plan.removals):
        pass  # Only its capitals have changed, and to FAT that is the file which is removed.
    elif target.is_file():
        present = target.read_bytes()
        if present == data or (path == SAVES_FILE and holds_saves(present)):
            return
        cut_short = plan.before.owns(path, data) and data.startswith(present)
        if not (cut_short or plan.before.owns(path, present)):
            _back_up(plan, path)
    elif target.exists():
        _back_up(plan, path)
    for folder in PurePosixPath(path).parents:
        if (plan.drive / folder).is_file():
            _back_up(plan, str(folder))
    plan.copies[path] = data


def _unhide(plan: Plan, path: str) -> None:
    """A board imports a folder in preference to a .py file, and that to an .mpy file."""
    stem, _, suffix = path.rpartition(".")
    source, inside = f"{stem}.py", f"{stem}/"
    if suffix == "mpy" and (plan.drive / source).is_file() and source not in plan.removals:
        _back_up(plan, source)
    is_wanted = any(other.startswith(inside) for other in plan.after.files)
    if suffix in ("py", "mpy") and "/" in stem and (plan.drive / stem).is_dir() and not is_wanted:
        left = {file for file in _files_in(plan.drive, stem) if "/._" not in file}
        if not left or left.difference(plan.removals):
            plan.removals = [other for other in plan.removals if not other.startswith(inside)]
            plan.backups = {p: to for p, to in plan.backups.items() if not p.startswith(inside)}
            _back_up(plan, stem)


def _files_in(drive: Path, folder: str) -> list[str]:
    found = (path for path in (drive / folder).rglob("*") if path.is_file())
    return [path.relative_to(drive).as_posix() for path in found]


def _unlisted_games(drive: Path, listed: Manifest) -> list[str]:
    """The files of games that were copied by hand, or that a damaged manifest has lost."""
    paths = [path for path in _files_in(drive, GAMES_FOLDER) if "/." not in path]
    unlisted = {game for game in _games(paths) - _games(listed.files) if game[0] != "_"}
    return [path for path in paths if _games([path]) & unlisted]


def _back_up(plan: Plan, path: str) -> None:
    """An earlier backup is never overwritten: the next goes into a folder of its own."""
    folders = (f"{BACKUP_FOLDER}/{number}" for number in count(1))
    unused = next(folder for folder in folders if not (plan.drive / folder).exists())
    plan.backups[path] = f"{unused}/{path}"


def _games(paths: Collection[str]) -> set[str]:
    split = (path.split("/") for path in paths)
    return {parts[1] for parts in split if parts[0] == GAMES_FOLDER and len(parts) > 2}


def _is_kept(path: str, kept_games: Collection[str]) -> bool:
    shared_by_games = PurePosixPath(path).parent.as_posix() == GAMES_FOLDER
    return bool(kept_games) if shared_by_games else not _games([path]).isdisjoint(kept_games)
