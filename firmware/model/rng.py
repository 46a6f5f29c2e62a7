"""Random numbers that are the same on every Python."""

from __future__ import annotations

SEEDS = 1 << 29  # Seeds are taken modulo this.


class Rng:
    """Three small multiplicative generators, summed (the Wichmann-Hill constants).

    Every product stays below 2**30, so a board allocates nothing.
    """

    def __init__(self, seed: int) -> None:
        seed %= SEEDS
        self._a = seed % 30268 + 1
        self._b = seed % 30306 + 1
        self._c = seed % 30322 + 1
        # The generators are linear, so seeds 1, 2, 3 would give related streams without this.
        for _ in range(4):
            self._a = (self._a ^ self.below(30268)) % 30268 + 1
            self._b = (self._b ^ self.below(30306)) % 30306 + 1
            self._c = (self._c ^ self.below(30322)) % 30322 + 1

    def below(self, limit: int) -> int:
        """From 0 to limit - 1, for a limit of up to 32768."""
        a = self._a = self._a * 171 % 30269
        b = self._b = self._b * 172 % 30307
        c = self._c = self._c * 170 % 30323
        return (
            ((a << 15) // 30269 + (b << 15) // 30307 + (c << 15) // 30323) & 32767
        ) * limit >> 15
