"""On the emulated Pico: from the press on Quit, through the restart, to the menu on the panel."""

from pathlib import Path

import click

from benchmarks.board import slowest_saves
from benchmarks.options import bootrom_option, uf2_option
from dotcade.host.rehearsal import Rehearsal
from dotcade.options import profile_named
from firmware.memory.pieces import Bytes
from firmware.saves import log
from firmware.saves.store import RESERVE
from hal.buttons import NAMES, A, B
from hal.storage import SIZE
from hal.virtual import MemoryStorage
from simulator.pico import STARTED_MS, EmulatedPico

_STEP_MS, _LONGEST_MS = 5, 5000
_AFTER_A_MS, _AFTER_OTHERS_MS = 1500, 400
_NAME_ROWS = 7  # Above the last row of the panel, where the menu has the game's name.


def _name_shown(pico: EmulatedPico) -> list[bool]:
    picture = pico.picture()
    box = 0, picture.height - 1 - _NAME_ROWS, picture.width, picture.height - 1
    return [level > 0 for level in picture.crop(box).convert("L").tobytes()]


def _cluttered_saves() -> bytes:
    """They hold nothing, and leave so little blank that the first menu has them compacted."""
    entries = log.entry_parts("gone", Bytes(bytes(SIZE - RESERVE))) + log.entry_parts("gone", None)
    return log.header(log.HEADER_SIZE) + b"".join(entries)


@click.command(help=__doc__)
@uf2_option
@bootrom_option
@click.option("--take-heap", default=0, metavar="KB")
@click.option("--compacted", is_flag=True, help="After a compaction, which makes it a reset.")
def main(uf2: Path, bootrom: Path, take_heap: int, compacted: bool) -> None:
    profile = profile_named("pico-hub75")
    nvm = _cluttered_saves() if compacted else slowest_saves()
    rehearsal = Rehearsal(profile, 1, storage=MemoryStorage(nvm))
    rehearsal.press(A)
    rehearsal.choose("gomoku", "new_game" if compacted else "continue")
    rehearsal.press(B)
    rehearsal.choose("quit")
    with EmulatedPico(
        uf2, bootrom, profile, nvm=nvm, take_heap_kb=take_heap, running=False, top_speed=None
    ) as pico:
        pico.wait(STARTED_MS)
        menu = None
        for (_, button), screen in zip(rehearsal.steps[:-1], rehearsal.screens[:-1], strict=True):
            pico.press(NAMES[button])
            pico.wait(_AFTER_A_MS if button == A else _AFTER_OTHERS_MS)
            if screen == "menu":
                menu = _name_shown(pico)
        pico.printed()
        began = pico.ms
        pico.press("a")
        while _name_shown(pico) != menu:
            pico.wait(_STEP_MS)
            if pico.ms - began > _LONGEST_MS:
                raise click.ClickException("the menu did not come back on gomoku")
        printed = pico.printed()  # CircuitPython's own words: ours are lost in a reset.
        if "code.py" not in printed or ("soft reboot" in printed) == compacted:
            raise click.ClickException("the menu came without that kind of restart")
        click.echo(f"the menu is on the panel after {pico.ms - began:.0f} ms")


if __name__ == "__main__":
    main()
