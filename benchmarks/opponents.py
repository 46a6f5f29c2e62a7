"""The time and the heap that each opponent takes at `hard`, on the emulated Pico.

python -m benchmarks.opponents --uf2 FILE --bootrom FILE
"""

import re
from pathlib import Path

import click

from boards.profile import DEFAULT, load_profile
from dotcade.engines.openings import random_openings
from dotcade.errors import UserError
from dotcade.flashing.image import START_FILE, drive_files
from firmware.games.gomoku.rules import FREESTYLE, RULES
from simulator.pico import EmulatedPico

TRIALS = (*RULES, "four", "battleship")
_COSTLY_FOUR = [14, 1, 22, 5]  # The next move takes the whole budget.
_LONGEST_MS = 3_600_000
_END = "Code done running"  # CircuitPython's words, after an error too.
# The opponent plays both sides, with the panel running and nothing else to do.
_PROGRAM = """
from time import monotonic_ns
from boards import boot
from firmware.memory import heap, modules
from firmware.model.rng import Rng
console = boot.build_console()
kind = modules.load("firmware.games.{game}.game").GAME
def opened(number, moves):
    rules = {start}
    for move in moves:
        rules.play(move)
    return rules
def measure(openings):
    rules = opened(0, openings[0])
    free = heap.free()
    opponent = kind.opponent(Rng(1))
    opponent.prepare(rules.visible())
    resting = free - heap.free()
    thought = opponent.think(rules.visible(), "hard")
    next(thought)
    print(">> heap in bytes:", resting, "at rest and", free - heap.free(), "in a thought")
    del thought
    moves = total = slowest = lines = 0
    for number, opening in enumerate(openings):
        rules = opened(number, opening)
        while not rules.result:
            heap.collect()
            began = monotonic_ns()
            lines += sum(opponent.think(rules.visible(), "hard"))
            took = (monotonic_ns() - began) // 1_000_000
            moves, total, slowest = moves + 1, total + took, max(slowest, took)
            rules.play(opponent.move)
    print(">>", moves, "moves, ms: mean", total // moves, "and most", slowest)
    print(">> estimated lines:", lines // moves, "a move and", lines * 1000 // total, "a second")
measure({openings})
"""


def program(trial: str, games: int) -> str:
    """Freestyle is played on 20x20, and gomoku's other rules on 15x15."""
    empty: list[list[int]] = [[]] * games
    if trial == "four":
        openings = [*empty, _COSTLY_FOUR]
        return _PROGRAM.format(game=trial, start="kind.rules()", openings=openings)
    if trial == "battleship":
        start = 'kind.rules(kind.setup("solo", Rng(number)))'
        return _PROGRAM.format(game=trial, start=start, openings=empty)
    size = 20 if trial == FREESTYLE else 15
    start = f'kind.rules(size="{size}", rule="{trial}")'
    openings = random_openings(games, "gomoku", size, seed=0)
    return _PROGRAM.format(game="gomoku", start=start, openings=openings)


def measure(images: tuple[Path, Path], source: str) -> list[str]:
    profile = load_profile(DEFAULT)
    files = drive_files(profile, compiled=True, keep=[source]) | {START_FILE: source.encode()}
    with EmulatedPico(*images, profile, files, running=False, top_speed=None) as pico:
        pico.wait_for(_END, _LONGEST_MS)
        said = pico.printed()
    if "a second" not in said:
        raise UserError(said)
    return re.findall(r">> ([^\r\n]*)", said)  # The console prints other things too.


@click.command(help=__doc__)
@click.option("--uf2", required=True, type=Path)
@click.option("--bootrom", required=True, type=Path)
@click.option("--only", "trials", type=click.Choice(TRIALS), multiple=True, default=TRIALS)
@click.option("--games", type=click.IntRange(1), default=3, show_default=True)
def main(uf2: Path, bootrom: Path, trials: tuple[str, ...], games: int) -> None:
    try:
        for trial in trials:
            for line in measure((uf2, bootrom), program(trial, games)):
                click.echo(f"{trial}: {line}")
    except UserError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
