"""dotcade match"""

import contextlib
import json
import os
import statistics
import sys
from dataclasses import asdict
from pathlib import Path

import click

from dotcade.engines.openings import random_openings, read_openings
from dotcade.engines.process import Entrant, Timing
from dotcade.engines.protocol import UNLIMITED_MS, cell_name, empty_board
from dotcade.engines.rating import describe_elo
from dotcade.engines.referee import Match, Outcome
from dotcade.errors import UserError
from firmware.games.four import rules as four
from firmware.games.gomoku import rules as gomoku

SIZES = {"gomoku": gomoku.SIZE, "four": four.SIZE}
DEFAULT_GAMES = 20
_FILE = click.Path(dir_okay=False, path_type=Path)
_MS = click.IntRange(0, UNLIMITED_MS)


@click.command(context_settings={"show_default": True})
@click.argument("a")
@click.argument("b")
@click.option("--game", type=click.Choice(list(SIZES)), default="gomoku")
@click.option("--size", type=int, show_default="20, or 5 for four", help="The board's side.")
@click.option("--rule", type=click.Choice(gomoku.RULES), default=gomoku.FREESTYLE, help="Gomoku's.")
@click.option("--openings", type=_FILE, help="One a line, as x,y x,y ...; otherwise random ones.")
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    show_default=f"each opening twice, or {DEFAULT_GAMES}",
    help="How many games to play.",
)
@click.option("--time", "move_ms", type=_MS, default=1000, metavar="MS", help="Time for a move.")
@click.option("--grace", type=_MS, default=2000, metavar="MS", help="Lateness that forfeits.")
@click.option(
    "--pause",
    type=_MS,
    default=20,
    metavar="MS",
    help="An engine's rest after its move; some drop a command that comes sooner.",
)
@click.option("--info-a", multiple=True, metavar="'KEY VALUE'", help="An INFO line for A.")
@click.option("--info-b", multiple=True, metavar="'KEY VALUE'", help="An INFO line for B.")
@click.option("--jobs", type=click.IntRange(1), show_default="all cores", help="Games at once.")
@click.option("--seed", type=int, default=0, help="Picks the random openings.")
@click.option("--log", type=_FILE, help="Add each game to this file as a line of JSON.")
def command(
    a: str,
    b: str,
    game: str,
    size: int | None,
    openings: Path | None,
    games: int | None,
    move_ms: int,
    grace: int,
    pause: int,
    info_a: tuple[str, ...],
    info_b: tuple[str, ...],
    jobs: int | None,
    seed: int,
    log: Path | None,
    rule: str = gomoku.FREESTYLE,
) -> None:
    """Play two engine commands against each other.

    A and B speak the Gomocup protocol. One that hangs, dies or plays an illegal move forfeits
    that game. For example:

    \b
        dotcade match "dotcade brain --level hard" "dotcade brain --level easy"
    """
    if game != "gomoku" and rule != gomoku.FREESTYLE:
        raise UserError(f"--rule {rule} is for gomoku; leave it out for {game}")
    size = SIZES[game] if size is None else size
    try:
        empty_board(game, size, size)
    except ValueError as error:
        raise UserError(f"--size {size} does not suit {game}: {error}") from None
    if openings:
        starts = read_openings(openings, game, size, rule)
        games = games or 2 * len(starts)
    else:
        games = games or DEFAULT_GAMES
        starts = random_openings((games + 1) // 2, game, size, seed)
    entrants = Entrant("A", a, info_a), Entrant("B", b, info_b)
    for entrant in entrants:
        entrant.arguments()  # A mistyped command is refused before anything starts.
    match = Match(*entrants, game, size, starts, Timing(move_ms, grace, pause), rule)
    outcomes: list[Outcome] = []
    try:
        _play(match, games, jobs or os.cpu_count() or 1, log, outcomes)
    finally:
        if outcomes:  # Ctrl-C does not lose the games that were finished.
            _summarise(entrants, sorted(outcomes, key=lambda outcome: outcome.number))


def _play(match: Match, games: int, jobs: int, log: Path | None, outcomes: list[Outcome]) -> None:
    with (
        log.open("a", encoding="utf-8") if log else contextlib.nullcontext() as record,
        click.progressbar(
            range(games),
            label="Playing",
            show_pos=True,
            item_show_func=lambda _: _tally(outcomes),
            file=sys.stderr,
        ) as bar,
    ):

        def report(outcome: Outcome) -> None:
            outcomes.append(outcome)
            bar.update(1)
            if record:
                moves = " ".join(cell_name(cell, match.size) for cell in outcome.moves)
                print(json.dumps(asdict(outcome) | {"moves": moves}), file=record, flush=True)

        match.play(games, jobs, report)


def _tally(outcomes: list[Outcome]) -> str:
    winners = [outcome.winner for outcome in outcomes]
    return f"won {winners.count('A')}, lost {winners.count('B')}, drew {winners.count(None)}"


def _summarise(entrants: tuple[Entrant, Entrant], outcomes: list[Outcome]) -> None:
    for outcome in outcomes:
        if outcome.forfeit:
            click.echo(f"Game {outcome.number} forfeited: {outcome.forfeit}")
    for entrant in entrants:
        seconds = entrant.move_seconds
        times = seconds and f"{statistics.mean(seconds):.3f} s a move, at most {max(seconds):.3f}"
        click.echo(f"{entrant.name}: {entrant.command} ({times or 'no moves'})")
    games = len(outcomes)
    points = sum({"A": 1, None: 0.5, "B": 0}[outcome.winner] for outcome in outcomes)
    click.echo(f"Score of A: {points:g}/{games} = {points / games:.1%} ({_tally(outcomes)})")
    click.echo(f"Elo of A - B: {describe_elo(points / games, games)}")
