"""Walks sets and dicts in every way, and writes down each order that it meets."""
# ruff: noqa: C403, C408, C414, RUF005, SIM202

from collections import OrderedDict

from firmware.kit import BoardView, Game, Rules

from .shelf import Crate, odd_ones

NAMES = {"apple": 1, "pear": 2, "plum": 3, "cherry": 4, "melon": 5}
VOWELS = frozenset("aeiou")


class Walker(Rules):
    def start(self):
        self.cells = {(x, y) for x in range(4) for y in range(3)}
        self.crates = set([Crate(name) for name in NAMES])
        self.prices = dict(plum=1, fig=2, date=3)
        self.visited = set()
        self.trail = 0
        self.speed = 0.1

    def legal(self, move):
        return True

    def note(self, items):
        for letter in str(list(items)):
            self.trail = (self.trail * 31 + ord(letter)) % 65521

    def play(self, move):
        cell, name = (self.random(6), self.random(6)), list(NAMES)[self.random(5)]
        same = self.cells
        self.cells ^= {cell, (move, 0)}
        self.cells -= {(5, 5)}
        self.cells |= {(9, move)}
        prices = self.prices
        prices |= {"fig": move}
        assert same is self.cells and isinstance(same, set) and same == set(list(same))
        self.note(self.cells | {cell})
        self.note(self.cells & {cell, (0, 1), (1, 1)})
        self.note(set(name) - VOWELS)
        self.note(odd_ones(name))
        self.note([crate.name for crate in self.crates])
        self.crates.add(self.crates.pop())
        if self.prices.pop(name, None) is None:
            self.prices[name] = move
        backwards = {key: self.prices[key] for key in reversed(list(self.prices))}
        assert backwards == self.prices and not backwards != self.prices
        self.note(dict(backwards).items())
        self.note(self.prices.copy().values())
        copied = dict(self.prices)
        self.note([copied["fig"]] + list(OrderedDict(self.prices)))
        self.note(dict.fromkeys(name))
        self.note(NAMES.keys() - {name})
        self.note([cell in self.visited])
        self.visited.add(cell)
        self.speed += 0.1


GAME = Game(Walker, BoardView)
