"""What each input costs a frame, and whether it loses taps, on the emulated Pico.

python -m benchmarks.inputs --uf2 FILE --bootrom FILE
"""

import tempfile
from itertools import cycle
from pathlib import Path

import click

from boards.profile import DEFAULT, Profile, load_profile
from dotcade.errors import UserError
from dotcade.flashing.image import START_FILE, drive_files
from dotcade.link import connect
from firmware.host.wire import THINKING
from firmware.model.record import COMPUTER, HARD
from hal.buttons import UP, A
from simulator.pico import STARTED_MS, EmulatedPico

_MOVES = 5  # Of a game: too few to end it, or to take the cursor to an edge.
_I2C = 'sda_pin = "GP14"\nscl_pin = "GP15"'
INPUTS = {
    "pins": "",
    "stick": '[[inputs]]\nkind = "stick"\nx_pin = "GP26"\ny_pin = "GP27"\n'
    '[[inputs]]\nkind = "pins"\na = "GP20"\nb = "GP21"',
    "mini-gamepad": f'[[inputs]]\nkind = "mini-gamepad"\n{_I2C}',
    "nunchuk": f'[[inputs]]\nkind = "nunchuk"\n{_I2C}',
}
# As the loop does in an idle frame, which polls the most: a scan, then a poll after each nap.
_PROGRAM = """
import gc
from time import monotonic_ns, sleep
from boards import boot
buttons = boot.build_console().buttons
sleep(0.2)
for _ in range(2):
    gc.collect()
    costs, due = [], monotonic_ns()
    for frame in range(100):
        cost = 0
        for nap in range(5):
            due += 4_000_000
            while (began := monotonic_ns()) < due:
                sleep(0.001)
            if not nap:
                buttons.scan()
            buttons.poll()
            ended = monotonic_ns()
            cost += ended - began - (monotonic_ns() - ended)
        costs.append(cost // 1000)
    print("costs", sorted(costs)[50], sorted(costs)[95], "microseconds")
    sleep(0.1)
"""


def profile_with(kind: str) -> Profile:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{kind}.toml")
        path.write_text(f'base = "{DEFAULT}"\n{INPUTS[kind]}', encoding="utf-8")
        return load_profile(path)


def costs(images: tuple[Path, Path], kind: str) -> list[str]:
    """A frame's microseconds: the median and the 95th percentile, since the timer has hiccups."""
    profile = profile_with(kind)
    files = drive_files(profile, compiled=True) | {START_FILE: _PROGRAM.encode()}
    found = []
    with EmulatedPico(*images, profile, files, running=False, top_speed=None) as pico:
        for pulled_out in (False, True) if _I2C in INPUTS[kind] else (False,):
            if pulled_out:
                pico.plug(kind, False)
            pico.wait_for(" microseconds")
            said = pico.printed()
            if "costs " not in said:
                raise UserError(said)
            median, most = said.split("costs ")[1].split()[:2]
            found.append(
                f"{median} us a frame, 95% within {most}" + " when pulled out" * pulled_out
            )
    return found


def taps_shown(images: tuple[Path, Path], kind: str, taps: int, tap_ms: int) -> int:
    """Taps arrows while gomoku's `hard` thinks. Counts those that reach the panel."""
    profile = profile_with(kind)
    found: list[bool] = []
    arrows = cycle(("right", "down", "left", "up"))
    with EmulatedPico(*images, profile) as pico:
        pico.wait(STARTED_MS)
        with connect(pico.port, profile) as board, board.timed(1) as target:
            while len(found) < taps:
                target.start("gomoku", COMPUTER, HARD)
                for _ in range(_MOVES):
                    target.settle()
                    target.press(A)
                    target.wait(100)
                    while target.take_frames()[-1].flags & THINKING and len(found) < taps:
                        pico.press(next(arrows), tap_ms, kind)
                        target.wait(120)
                        found.append(any(frame.waited_ms for frame in target.frames))
                    if len(found) == taps:
                        break
                    target.press(UP)
    return sum(found)


@click.command()
@click.option("--uf2", required=True, type=Path)
@click.option("--bootrom", required=True, type=Path)
@click.option("--kind", "kinds", type=click.Choice(INPUTS), multiple=True, default=tuple(INPUTS))
@click.option("--taps", default=30, show_default=True)
@click.option("--tap-ms", default=80, show_default=True)
def main(uf2: Path, bootrom: Path, kinds: tuple[str, ...], taps: int, tap_ms: int) -> None:
    try:
        for kind in kinds:
            click.echo(f"{kind}: {'; '.join(costs((uf2, bootrom), kind))}")
            if taps:
                seen = taps_shown((uf2, bootrom), kind, taps, tap_ms)
                click.echo(f"{kind}: {seen} of {taps} taps of {tap_ms} ms seen during thoughts")
    except UserError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
