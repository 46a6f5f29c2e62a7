"""dotcade checkup"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

import click

from dotcade.checkup import unattended, walk
from dotcade.checkup.report import Report
from dotcade.checkup.witness import Bench, Builder, Witness
from dotcade.errors import UserError
from dotcade.host.backups import port_meant, set_aside
from dotcade.host.board import Board
from dotcade.host.channel import BoardError
from dotcade.link import connect
from dotcade.options import profile_named
from dotcade.quoting import command_line
from simulator.pico import STARTED_MS, EmulatedPico

_FILE = click.Path(dir_okay=False, path_type=Path)
_NAMES = (*unattended.TESTS, *walk.TESTS)


@click.command()
@click.option("--port", help="A device, or any pyserial URL. Default: the one board plugged in.")
@click.option("--board", metavar="NAME", help="The build, if it is a TOML file of your own.")
@click.option(
    "--only",
    type=click.Choice(_NAMES),
    metavar="TEST",
    multiple=True,
    help="Run just this one, by its name in the report.",
)
@click.option("--unattended", "alone", is_flag=True, help="Leave out the tests that need you.")
@click.option("--uf2", type=_FILE, help="Test an emulated Pico with this CircuitPython instead.")
@click.option("--bootrom", type=_FILE, help="The emulated Pico's boot ROM.")
def command(
    port: str | None,
    board: str | None,
    only: tuple[str, ...],
    alone: bool,
    uf2: Path | None,
    bootrom: Path | None,
) -> None:
    """Test a board that you have built and flashed, and write a report.

    It asks what you see and hear, and leaves the board's saves as they were.
    """
    profile = profile_named(board) if board else None
    if profile and profile.board.linux:
        raise UserError(
            "a Raspberry Pi has no USB console; hold a button as it starts, for the self-test"
        )
    if port and (uf2 or bootrom):
        raise UserError("--uf2 and --bootrom are for the emulated Pico; leave out them or --port")
    witness: Witness = Builder()
    with ExitStack() as stack:
        if uf2 or bootrom:
            pico = stack.enter_context(EmulatedPico(uf2, bootrom, profile, top_speed=None))
            pico.wait(STARTED_MS)
            port, witness = pico.port, Bench(pico)
        tested = stack.enter_context(connect(port_meant(port), profile))
        tests: dict[str, Callable[[], str]] = {
            name: partial(test, tested) for name, test in unattended.TESTS.items()
        }
        if not alone:
            tests |= {name: partial(test, tested, witness) for name, test in walk.TESTS.items()}
        tests = {name: test for name, test in tests.items() if name in (only or _NAMES)}
        if not tests:
            raise UserError(f"{only[0]} needs you, so leave out --unattended")
        report = Report(tested, emulated=bool(uf2))
        path = _new_file()
        try:
            with _saves_kept(tested, path):
                _run(tests, report, tested)
        finally:
            path.write_text(report.text(len(tests)), encoding="utf-8")
            click.echo(f"\n{report.text(len(tests))}")
            click.echo(f"That is in {path}, to paste into a bug report.", err=True)
    if report.failed:
        raise UserError(f"failed: {', '.join(report.failed)}")


def _run(tests: dict[str, Callable[[], str]], report: Report, board: Board) -> None:
    for name, test in tests.items():
        click.echo(report.run(name, test), err=True)
        if board.channel.is_lost:
            return


def _new_file() -> Path:
    """Made now, so that a folder that cannot be written is found before the tests."""
    paths = (Path(f"checkup-{number}.txt") for number in count(1))
    path = next(path for path in paths if not path.exists())
    path.touch()
    return path


@contextmanager
def _saves_kept(board: Board, beside: Path) -> Iterator[None]:
    """A file holds them meanwhile, and stays if the board does not get them back."""
    saves = board.saves()
    copy = set_aside(beside, saves) if saves else None
    try:
        yield
    finally:
        are_back = False
        with suppress(BoardError, ValueError):
            if board.saves() != saves:
                board.restore(saves)
            are_back = board.saves() == saves
        if copy and are_back:
            copy.unlink()
        elif copy:
            restore = command_line("dotcade", "restore", copy)
            click.echo(f"The board may lack its saves; `{restore}` puts them back.", err=True)
