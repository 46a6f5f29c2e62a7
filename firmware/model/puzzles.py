"""A game's puzzles, which stay in their file, and which of them the player has solved."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.memory.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.game import Game
    from firmware.saves.store import Store


class Puzzles:
    """They are numbered from 1. The game's `puzzles.py` has a `PATH` and a `defender`.

    That file has a byte for their count, one each for their `lengths`, which are the solver's
    moves, and one each for the sizes of their setups. Then come the setups.
    """

    def __init__(self, game: Game, name: str, store: Store) -> None:
        if not game.puzzles:
            raise RefusedError(f"{name} has no puzzles")
        self.source = load("firmware.games." + name + ".puzzles")
        self._store = store
        self._key = "puzzles:" + name  # Its value has a bit for each puzzle.
        with open(self.source.PATH, "rb") as file:
            self.count = file.read(1)[0]
            self.lengths = file.read(self.count)

    def setup(self, number: int) -> bytes:
        with open(self.source.PATH, "rb") as file:
            file.seek(1 + self.count)
            sizes = file.read(self.count)
            file.seek(sum(sizes[: number - 1]), 1)
            return file.read(sizes[number - 1])

    def solved(self) -> list[int]:
        bits = self._store.get(self._key) or b""
        return [
            at + 1 for at in range(min(8 * len(bits), self.count)) if bits[at >> 3] >> at % 8 & 1
        ]

    def note_solved(self, number: int) -> bool:
        """False if the saves have no room."""
        store, at = self._store, number - 1
        with store.lock:
            store.refresh()  # Another window may have solved others.
            bits = bytearray(store.get(self._key) or b"")
            bits.extend(bytes(max((at >> 3) + 1 - len(bits), 0)))
            bits[at >> 3] |= 1 << at % 8
            return store.put(self._key, bytes(bits))

    def due(self, after: int = 0) -> int:
        """The next that is unsolved, after this one or else after the last that is solved."""
        solved = self.solved()
        after = after or max(solved + [0])
        for at in range(after, after + self.count):
            if at % self.count + 1 not in solved:
                return at % self.count + 1
        return after % self.count + 1
