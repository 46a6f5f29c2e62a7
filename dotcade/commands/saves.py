"""dotcade saves"""

from collections.abc import Sequence
from pathlib import Path

import click

from boards.table import suggestion
from dotcade.errors import UserError
from dotcade.options import data_folder
from firmware.saves import store as saves
from firmware.saves.records import count_moves, read_start
from firmware.saves.store import CAPACITY, Store
from hal.drivers.file_storage import FileStorage
from hal.storage import Storage
from hal.virtual import MemoryStorage

_TROUBLES = {
    saves.NEWER: "are from a newer Dotcade; upgrade this one",
    saves.FAILED: "cannot be read or written; check the disk and the file's permissions",
}


@click.command()
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The simulator's saves in this folder.  [default: your user's data folder]",
)
@click.option("--port", help="The saves of the board on this serial port or pyserial URL.")
@click.option("--delete", "doomed", metavar="KEY", multiple=True, help="May be repeated.")
def command(data: Path | None, port: str | None, doomed: tuple[str, ...]) -> None:
    """List what a console has stored, or delete some of it to make room."""
    if data and port:
        raise click.UsageError("give --data or --port, not both.")
    if not port:
        storage = FileStorage(data or data_folder())
        _report(_without(doomed, storage, f"in {storage.path}"), doomed)
        return
    from dotcade.link import connect  # Only a board needs the serial libraries.

    with connect(port) as board:
        copy = MemoryStorage(board.saves())
        store = _without(doomed, copy, f"on {port}")
        if doomed:
            board.restore(copy.read())
            if board.saves() != copy.read():
                raise UserError(f"the board on {port} did not keep the change; try again")
    _report(store, doomed)


def _without(doomed: Sequence[str], storage: Storage, where: str) -> Store:
    """Nothing is deleted unless every key exists."""
    store = Store(storage)
    if store.notice == saves.DAMAGED:
        click.echo(f"The saves {where} are damaged, and this is what is left of them.", err=True)
    _refuse_trouble(store, where)
    for key in doomed:
        if key not in store.values:
            cure = suggestion(key, sorted(store.values)) if store.values else "nothing is"
            raise UserError(f"{key!r} is not among the saves {where}; {cure}")
    for key in doomed:
        store.drop(key)
    _refuse_trouble(store, where)
    return store


def _refuse_trouble(store: Store, where: str) -> None:
    if store.trouble in _TROUBLES:
        raise UserError(f"the saves {where} {_TROUBLES[store.trouble]}")


def _report(store: Store, deleted: Sequence[str]) -> None:
    if deleted:
        click.echo(f"Deleted {', '.join(deleted)}.")
    else:
        names = {key: _printable(key) for key in sorted(store.values)}
        width = max(map(len, names.values()), default=0)
        for key, name in names.items():
            click.echo(f"{name:{width}} {store.size_of(key):5} bytes{_contents(store, key)}")
    used = store.size() if store.values else 0
    click.echo(f"{used} of {CAPACITY} bytes are used ({used / CAPACITY:.0%}).")


def _contents(store: Store, key: str) -> str:
    value = store.values[key]
    record, moves_at = read_start(value)
    if not record or not key.startswith(("game:", "slot:")):
        return ""
    moves = record.skipped + count_moves(value, record, moves_at)
    return f"  {_printable(record.game)}, {moves} move{'s' * (moves != 1)}"


def _printable(text: str) -> str:
    return text if text.isprintable() else ascii(text)
