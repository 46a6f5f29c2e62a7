"""Whole games against `Search` on the emulated Pico, by the buttons and in real time.

python -m benchmarks.search --uf2 FILE --bootrom FILE
"""

from itertools import groupby
from pathlib import Path
from statistics import mean

import click

from benchmarks.options import bootrom_option, uf2_option
from boards.profile import DEFAULT, Profile, load_profile
from dotcade.host.rehearsal import Rehearsal
from dotcade.host.target import Frame
from dotcade.kit.added import mount
from dotcade.kit.folder import EXAMPLES
from dotcade.link import connect
from firmware.host.wire import LOADING, THINKING
from firmware.kit import COMPUTER, EASY, HARD, NORMAL, PieceView, Search
from firmware.model.rng import Rng
from simulator.pico import STARTED_MS, EmulatedPico

GAMES = {"checkers": EXAMPLES["checkers"]} | {
    name: Path(__file__).with_name("searched") / name for name in ("reversi", "kalah", "drop")
}


def rehearsed(profile: Profile, name: str, level: str, seed: int, turns: int) -> Rehearsal:
    """A game in which the person plays as `easy` does."""
    rehearsal = Rehearsal(profile, seed, mount([GAMES[name]]))
    rehearsal.start(name, COMPUTER, level)
    rehearsal.do("settle")
    play, person = rehearsal.remote.shell.router.play, Search(Rng(seed))
    assert play
    view: PieceView = play.view  # type: ignore[assignment]
    while turns and not view.rules.result:
        turns -= 1
        list(person.think(view.rules, EASY))
        picks = isinstance(view, PieceView)
        for cell in divmod(person.move, len(view.cells)) if picks else [person.move]:
            rehearsal.move(cell % view.columns, cell // view.columns)
    return rehearsal


def thoughts_in(frames: list[Frame]) -> list[int]:
    """How long each took, in milliseconds."""
    runs = groupby(frames, lambda frame: frame.flags & THINKING)
    thoughts = [list(run) for thinking, run in runs if thinking]
    return [run[-1].began + run[-1].total_ms - run[0].began for run in thoughts]


@click.command(help=__doc__)
@uf2_option
@bootrom_option
@click.option("--only", "names", type=click.Choice(list(GAMES)), multiple=True, default=list(GAMES))
@click.option("--board", default=DEFAULT, show_default=True)
@click.option("--level", type=click.Choice([EASY, NORMAL, HARD]), default=HARD, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--turns", default=-1, help="Stop after so many of the person's moves.")
def main(
    uf2: Path, bootrom: Path, names: list[str], board: str, level: str, seed: int, turns: int
) -> None:
    profile = load_profile(board)
    for name in names:
        rehearsal = rehearsed(profile, name, level, seed, turns)
        with EmulatedPico(uf2, bootrom, profile, games=[GAMES[name]], top_speed=None) as pico:
            pico.wait(STARTED_MS)
            with connect(pico.port) as link, link.timed(seed) as target:
                for step, *arguments in rehearsal.steps:
                    getattr(target, step)(*arguments)
                frames, state, free = target.take_frames(), target.state(), link.free()
        if state["board"] != rehearsal.settled[-1]["board"]:
            raise click.ClickException(f"{name} went otherwise than on the desktop: {state}")
        times = thoughts_in(frames)
        longest = max(f.total_ms for f in frames if f.flags & (THINKING | LOADING) == THINKING)
        click.echo(
            f"{name}: {state['moves']} moves, result {state['result']}; {len(times)} thoughts, "
            f"ms: mean {mean(times):.0f} and most {max(times)}; longest frame {longest} ms; "
            f"{free} bytes free"
        )


if __name__ == "__main__":
    main()
