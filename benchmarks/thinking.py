"""Measures what one move costs an opponent."""

from dataclasses import dataclass
from typing import Any

from firmware.model.rules import Opponent
from simulator.lines import LineCounter


@dataclass(frozen=True)
class Cost:
    lines: int
    longest_slice: int
    estimate: int


def count_lines(opponent: Opponent, position: Any, level: str) -> Cost:
    longest = before = estimate = 0
    with LineCounter() as counter:
        for lines in opponent.think(position, level):
            estimate += lines
            longest, before = max(longest, counter.count - before), counter.count
    return Cost(counter.count, max(longest, counter.count - before), estimate)


def decide(opponent: Opponent, position: Any, level: str) -> int:
    for _ in opponent.think(position, level):
        pass
    return opponent.move


def describe(costs: list[Cost]) -> str:
    lines = [cost.lines for cost in costs]
    longest = max(cost.longest_slice for cost in costs)
    return (
        f"lines a move: mean {sum(lines) // len(lines):,}, most {max(lines):,}; slice {longest:,}"
    )
