"""`dotcade soak`."""

import shutil
import sys

import click

from dotcade.soak import HEAP_KB, PANELS, Report, SoakError, soak


@click.command("soak")
@click.option(
    "--events",
    type=click.IntRange(min=len(PANELS)),
    default=1_000_000,
    show_default=True,
    help="Presses and clicks, shared among the panel sizes.",
)
@click.option("--seed", default=1, show_default=True, help="The same seed repeats a run.")
@click.option(
    "--heap",
    type=click.IntRange(100, 100_000),
    default=HEAP_KB,
    show_default=True,
    help="MicroPython's heap, in KB.",
)
def command(events: int, seed: int, heap: int) -> None:
    """Press random buttons, looking for faults.

    Plays every game on every panel size, with restarts and clock wraps. It fails on an exception,
    on drawing out of bounds and, where `micropython` is on the PATH, on a heap that grows.
    """
    micropython = shutil.which("micropython")
    if not micropython:
        click.echo("micropython is not on the PATH, so the heap is not checked.", err=True)
    failed = False
    for index, panel in enumerate(PANELS):
        name = "{}x{}".format(*panel)
        share = (events + index) // len(PANELS)
        own_seed = seed * len(PANELS) + index
        hidden = not sys.stderr.isatty()
        try:
            with click.progressbar(length=share, label=name, file=sys.stderr, hidden=hidden) as bar:
                report = soak(panel, share, own_seed, micropython, heap, bar.update)
            click.echo(f"{name}: {_summary(report)}")
        except SoakError as error:
            click.echo(f"{name}: {error}")
            failed = True
    sys.exit(int(failed))


def _summary(report: Report) -> str:
    games = ", ".join(f"{count} {game}" for game, count in sorted(report.finished.items()))
    heap = "" if report.growth is None else f"; heap {report.growth:+} bytes"
    return (
        f"{report.events} events, {report.restarts} restarts, {report.wraps} clock wraps, "
        f"{len(report.screens)} screens; games finished: {games or 'none'}{heap}"
    )
