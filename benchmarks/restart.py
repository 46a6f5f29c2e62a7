"""On the emulated Pico: from the press on Quit, through the restart, to the menu on the panel."""

from pathlib import Path

import click

from benchmarks.options import bootrom_option, uf2_option
from dotcade.options import profile_named
from simulator.pico import STARTED_MS, EmulatedPico

_STEP_MS, _LONGEST_MS = 5, 5000
_NAME_ROWS = 7  # Above the last row of the panel, where the menu has the game's name.


def _name_shown(pico: EmulatedPico) -> list[bool]:
    picture = pico.picture().convert("L")
    box = 0, picture.height - 1 - _NAME_ROWS, picture.width, picture.height - 1
    return [level > 0 for level in picture.crop(box).tobytes()]


@click.command(help=__doc__)
@uf2_option
@bootrom_option
@click.option("--take-heap", default=0, metavar="KB")
def main(uf2: Path, bootrom: Path, take_heap: int) -> None:
    profile = profile_named("pico-hub75")
    with EmulatedPico(uf2, bootrom, profile, take_heap_kb=take_heap, running=False) as pico:

        def press(*buttons: str) -> None:
            for button in buttons:
                pico.press(button)
                pico.wait(900)

        pico.wait(STARTED_MS)
        press("a", "right", "right")
        menu = _name_shown(pico)
        press("a", "a", "a", "a", "b", "up")
        pico.printed()
        began = pico.ms
        pico.hold("a")
        if not pico.wait_for("Dotcade: starting", _LONGEST_MS):
            raise click.ClickException("it did not restart")
        started = pico.ms - began
        pico.hold("a", False)
        while _name_shown(pico) != menu:
            pico.wait(_STEP_MS)
            if pico.ms - began > _LONGEST_MS:
                raise click.ClickException("the menu did not come back on gomoku")
        click.echo(f"code.py after {started:.0f} ms, the menu after {pico.ms - began:.0f} ms")


if __name__ == "__main__":
    main()
