"""Looks for a win by continuous fours, each made with the stone before it.

It only flips stones and looks, which is several times cheaper than placing them on the chart.
"""

from __future__ import annotations

from array import array

from firmware.games.gomoku.chart import FIVE, FORBIDDEN, FORK, FOUR, KINDS, Chart

_ROOM = 26  # The most that one step adds to the stack.


class Fours:
    """After `begin`, call `step` until it returns False. Then `plies` is 0, or `point` wins.

    Once `steps` is 0, `step` only takes the stones back.
    """

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        # Points to try. A four and its block that are on the board lie below theirs, inverted.
        self._stack = array("h", range(80))
        self._top = self._played = self.steps = self.plies = self.point = 0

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
        self.steps, self.plies = steps, 0
        chart.work += 10 + 3 * chart.sharp_count

    def step(self) -> bool:
        chart, stack = self._chart, self._stack
        top = self._top - 1
        if top < 0:
            return False
        self._top = top
        point = stack[top]
        chart.work += 18
        if point < 0:
            chart.flip(~point)
            self._played -= 1
        if point < 0 or not self.steps or top + _ROOM > len(stack):
            return True
        self.steps -= 1
        if not self._played:
            self.point = point
        chart.look(point)
        blocks = chart.follow(point, FIVE, stack, top + 1) - top - 1
        if blocks > 1:
            self.steps, self.plies = 0, self._played + 3
        elif blocks:
            end = chart.follow(point, FOUR, stack, top + 2)
            if end > top + 2 or chart.exact:
                block = stack[top + 1] ^ 1
                chart.flip(point)
                code = chart.look(block)
                if code == FORBIDDEN:
                    self.steps, self.plies = 0, self._played + 3
                elif code >= FOUR:  # The block is a four too, which leaves no choice.
                    end = top + 2 + (chart.follow(block, FIVE, stack, top + 2) == top + 3)
                    stack[top + 2] ^= 1
                chart.flip(block)
                stack[top], stack[top + 1] = ~point, ~block
                self._top, self._played = end, self._played + 2
                chart.work += 25
        return True
