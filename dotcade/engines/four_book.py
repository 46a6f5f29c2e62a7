"""Writes the four-in-a-row opening book: python -m dotcade.engines.four_book"""

import struct
from functools import cache
from pathlib import Path

import click

from dotcade.engines.four_positions import EMPTY_BOARD, Position, after, each_cell, free_cells
from firmware.games.four import book
from firmware.games.four.geometry import LINES
from firmware.games.four.node import Node
from firmware.games.four.planner import LEVELS
from firmware.games.four.search import Search

# How many drawing moves to offer, by the stones on the board. Each one enlarges the proof.
VARIETY = (3, 2, 2, 1)


def positions_by_stones() -> list[set[Position]]:
    layers = [{EMPTY_BOARD}]
    while len(layers) <= book.MOST_STONES:
        layers.append({after(p, stone) for p in layers[-1] for stone in each_cell(free_cells(p))})
    return layers


@cache
def winning_move(position: Position) -> int:
    """A stone that wins by force, or 0, for a position with no three. The search is exact."""
    margins, limit, _ = LEVELS["max"]
    root, search = _node(position), Search()
    for margin in margins:
        for _ in search.run(root, -1, margin, limit):
            pass
        if search.won:
            return 1 << search.move
    return 0


def best_moves(position: Position, variety: int) -> int:
    """A winning move, or else the most promising that draw; in a lost position, the likeliest."""
    if stone := winning_move(position):
        return stone
    keys = _node(position).keys
    ranked = sorted(each_cell(free_cells(position)), key=lambda bit: -keys[bit.bit_length() - 1])
    drawing: dict[Position, int] = {}
    for stone in ranked:
        reached = after(position, stone)
        if len(drawing) < variety and not winning_move(reached):
            drawing.setdefault(reached, stone)
    return sum(drawing.values()) or ranked[0]


def _node(position: Position) -> Node:
    node = Node()
    node.clear(*position)
    for line in range(len(LINES)):
        node.add_line(line, *position)
    return node


@click.command()
def main() -> None:
    """Solve every position of up to three stones, and write book.bin."""
    layers = zip(positions_by_stones(), VARIETY, strict=True)
    work = sorted((position, variety) for layer, variety in layers for position in layer)
    with click.progressbar(work, label="Solving", show_pos=True) as bar:
        records = [struct.pack(book.RECORD, *p, best_moves(p, variety)) for p, variety in bar]
    Path(book.PATH).write_bytes(b"".join(records))
    click.echo(f"Wrote {len(records)} positions to {book.PATH}")


if __name__ == "__main__":
    main()
