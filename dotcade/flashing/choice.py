"""Chooses the profile for a drive, or checks the one that the user chose."""

from pathlib import Path

from boards.profile import DEFAULT, Profile, load_profile, names
from dotcade.errors import UserError
from dotcade.flashing.drives import Identity
from dotcade.flashing.manifest import Manifest
from dotcade.options import profile_named
from dotcade.quoting import command_line


def choose_profile(asked: Profile | None, drive: Path, identity: Identity | None) -> Profile:
    profile = asked or _last_flashed(drive) or _only_fit(identity)
    if profile.board.linux:
        play = command_line("dotcade", "play", "--board", profile.source, "--hardware")
        raise UserError(
            f"{profile.name} is for a Raspberry Pi, which is not flashed; on the Pi, run `{play}`"
        )
    if identity and not _fits(profile, identity):
        made_for = ", ".join(board.id for board in profile.boards)
        raise UserError(
            f"{profile.name} is for {made_for}, but this board is {identity.board_id}; "
            + _advice(identity)
        )
    return profile


def _last_flashed(drive: Path) -> Profile | None:
    source = Manifest.read(drive).profile
    try:
        return profile_named(source) if source else None
    except UserError as error:
        raise UserError(f"{error} (this board's last profile; name another with --board)") from None


def _only_fit(identity: Identity | None) -> Profile:
    if identity is None:
        return load_profile(DEFAULT)
    fitting = _fitting(identity)
    if len(fitting) != 1:
        raise UserError(f"this board is {identity.board_id}; {_advice(identity)}")
    return load_profile(fitting[0])


def _fits(profile: Profile, identity: Identity) -> bool:
    return any(board.id == identity.board_id for board in profile.boards)


def _fitting(identity: Identity) -> list[str]:
    return [name for name in names() if _fits(load_profile(name), identity)]


def _advice(identity: Identity) -> str:
    if fitting := _fitting(identity):
        return f"say which build it is in, with --board: {', '.join(fitting)}"
    return "no built-in profile fits it, and docs/porting.md shows how to add one"
