"""Looks for a win by continuous fours, each made with the stone before it.

It only flips stones and looks, which is several times cheaper than placing them on the chart.
"""

from __future__ import annotations

from array import array

from firmware.games.gomoku.chart import FORK, FOUR, KINDS, SHAPES, SHUT_THREE, Chart

_ROOM = 28  # The most that one step adds to the stack.


class Fours:
    """After `begin`, call `step` until it returns False. Then `plies` is 0, or `point` wins."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        # Points to try. A four and its block that are on the board lie below theirs, inverted.
        self._stack = array("h", range(96))
        self._top = self._played = self._steps = self.plies = self.point = 0

    def begin(self, best: int, weakest: int, steps: int) -> None:
        """Start from the point `best`, then from that side's others down to a kind."""
        chart, top = self._chart, 0
        for at in range(chart.sharp_count):
            point = chart.sharp[at]
            if (point ^ best) & 1 == 0 and point != best and KINDS[chart.codes[point]] >= weakest:
                self._stack[top] = point
                top += 1
        self._stack[top] = best
        self._top = top + (KINDS[chart.codes[best]] != FORK)
        self._steps, self.plies = steps, 0
        chart.work += 10 + 3 * chart.sharp_count

    def abandon(self) -> None:
        """From now on, `step` only takes the stones back."""
        self._steps = 0

    def step(self) -> bool:
        chart, stack, top = self._chart, self._stack, self._top - 1
        if top < 0:
            return False
        self._top = top
        point = stack[top]
        chart.work += 10
        if point < 0:
            chart.flip(~point)
            self._played -= 1
        if point < 0 or not self._steps or top + _ROOM > len(stack):
            return True
        self._steps -= 1
        if not self._played:
            self.point = point
        fours, end = 0, top + 2
        chart.look(point)
        chart.work += 70
        for direction in range(4):
            shape = SHAPES[chart.patterns[direction]]
            if shape >= FOUR:
                fours += shape // FOUR
                chart.gaps(point, direction, stack, end)
                block = stack[end] ^ 1
            elif shape >= SHUT_THREE:
                end = chart.gaps(point, direction, stack, end)
        if fours > 1:
            self._steps, self.plies = 0, self._played + 3
        elif fours and end > top + 2:
            chart.flip(point)
            chart.look(block)
            chart.flip(block)
            chart.work += 70
            stack[top], stack[top + 1] = ~point, ~block
            self._played += 2
            for direction in range(4):
                shape = SHAPES[chart.patterns[direction]]
                if shape >= FOUR:  # The block is a four too, so the next stone has no choice.
                    fours += shape // FOUR
                    end = chart.gaps(block, direction, stack, top + 2)
                    stack[top + 2] ^= 1
            self._top = end if fours < 3 else top + 2
        return True
