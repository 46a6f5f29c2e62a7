"""Two windows on one set of saves, worked at random, with a judge who looks after every frame.

Nothing that was shown goes missing, unless a question about it was read and answered yes.
"""

import random
import struct
from types import SimpleNamespace

import pytest

from dotcade.playing.documents import Documents
from firmware.games.battleship.fleet import UNPLACED
from firmware.saves.store import CAPACITY, Store
from hal.buttons import DOWN, LEFT, A, B
from hal.virtual import MemoryStorage
from tests.player import Player

READING_MS = 2500
FILLER = "filler"
TOLD = ("saves_full", "other_window")
ROWS = {
    "menu": ["four", "four", "battleship"],
    "options": ["continue", "continue", "new_game", "new_game", "open", "mode_friend"],
    "pause": ["keep_this", "make_room", "resume", "undo", "new_game"]
    + ["save", "open", "replay", "quit"] * 2,
    "slots": ["slot:1", "slot:2"],
}


def work_in(record):
    """What players have put into a match. A later state of it holds all of an earlier one."""
    placed = {(at, place) for at, place in enumerate(record.setup) if place != UNPLACED}
    moves = {("move", at, move) for at, move in enumerate(record.moves)}
    return frozenset({record.game} | placed | moves)


def within(work, works):
    return any(work <= other for other in works)


class Judge:
    def __init__(self, storage):
        self.storage = storage
        self.precious = set()  # Each state that had a move, or a ship placed by hand.
        self.let_go = set()
        self.finished = []  # Each window that has seen a result, with the match.
        self.stored, self.tallies, self._image = {}, {}, None

    def look(self):
        """Gives the matches that have left their keys, and how many results have been counted."""
        if self.storage.read() == self._image:
            return {}, 0
        self._image, store = self.storage.read(), Store(self.storage)
        before, counted = self.stored, self.tallies
        self.stored, self.tallies = {}, {}
        for key in store.values:
            if key.startswith(("game:", "slot:")):
                self.stored[key] = work_in(store.load(key))
            elif key.startswith("score:"):
                self.tallies[key] = list(struct.unpack("<4H", store.get(key))[:3])
        gone = {k: work for k, work in before.items() if not work <= self.stored.get(k, set())}
        more = [sum(now) - sum(counted.get(key, ())) for key, now in self.tallies.items()]
        assert min(more, default=0) >= 0, "a score was rolled back"
        return gone, sum(more)

    def is_missing(self, work):
        return work in self.precious and not within(work, [*self.stored.values(), *self.let_go])


class Window:
    def __init__(self, judge, rng):
        self.judge, self.rng = judge, rng
        self.player = Player(seed=rng.randrange(1000), storage=judge.storage)
        self.player.shell.on_error = self._raise_faults
        self.player.after_frame = self.watch
        self.match, self.work, self.setup, self.result = None, frozenset(), b"", None
        self.stored = frozenset()  # The match as this window last stored it, if it had a move.
        self.screen = self.menu = self.question = None
        self.agreed = {}  # By each question that was read: the saves when it was put.
        self.told = False  # That the match is not in the saves.
        self.owed = 0  # 1 while a result has yet to be counted.
        self.counts = None  # Whether this match's result has to be, if the judge can know.

    def _raise_faults(self, error):
        if type(error).__name__ != "RefusedError":
            raise error
        return error

    def watch(self):
        judge, shell = self.judge, self.player.shell
        screen, session = shell.router.screen, shell.arcade.session
        match = session and session.match
        work = work_in(match.record) if match else frozenset()
        same = match is self.match
        if match and (match.record.moves or (same and match.record.setup != self.setup)):
            judge.precious.add(work)
        gone, counted = judge.look()

        # A finished match is done with, and an undo is asked for by name.
        if match and match.rules.result:
            judge.let_go.add(work)
            judge.finished += [(self, work)] * (not self.result)
        ends = [end for window, end in judge.finished if window is not self]
        if same and self.stored and within(self.stored, ends):
            self.counts = self.counts and None  # The other may have counted this very match.
        if same and self.menu == "pause" and not self.work <= work:
            judge.let_go.add(self.work)
        for question, stored in self.agreed.items():
            if question in ("ask_replace", "ask_delete"):
                judge.let_go |= {lost for key, lost in gone.items() if stored.get(key) == lost}
            elif question == "ask_discard" and match and (not same or work != self.work or gone):
                judge.let_go.add(stored.get("game:" + match.record.game, frozenset()))
            if question == "ask_quit" or (question == "ask_discard" and work & self.work):
                judge.let_go |= {self.work} if not self.work <= work else set()
        for key, lost in gone.items():
            assert not judge.is_missing(lost), f"{key[:4]} lost from the saves, on {self.menu}"
        assert self.work <= work or not judge.is_missing(self.work), f"play lost, on {self.menu}"

        self._watch_score(match, same, counted)
        if screen is not self.screen and screen.name == "over":
            key = f"score:{match.record.game}:{match.record.mode}:"
            if counted or self.owed:
                stored = judge.tallies.get(key, [0, 0, 0])
                assert session.scores().tally == stored, "the tally shown is not stored"
        self.told = (self.told and same) or (shell.store.notice or shell.stage.notice) in TOLD
        if screen is not self.screen and screen.name == "confirm":
            self.question = screen.heading, dict(judge.stored)
        if screen.name not in ("confirm", "loading") and not shell.router.task:
            self.menu = screen.name
        if not same or (match and session.fits and not match.rules.result):
            self.stored = work if match and match.record.moves else frozenset()
        self.screen, self.match, self.work = screen, match, work
        self.setup = match and match.record.setup

    def _watch_score(self, match, same, counted):
        result = match and match.rules.result
        if not same:
            assert not self.owed or self.agreed, "a result was never counted"
            self.owed, self.counts = 0, True if match and not match.resumed else None
        elif result and not self.result and self.menu in ("game", "pause"):  # As it is left.
            self.owed = {True: 1, False: 0, None: counted}[self.counts]
        elif not result and self.menu == "game":
            self.owed = 0
        assert counted <= self.owed or self.counts is None, "a result was counted again"
        self.owed = max(self.owed - counted, 0)
        if result and (counted or self.counts):
            self.counts = False
        self.result = result

    def close(self):
        """As the window's button does. False if its question is answered no."""

        def ask(words, *answers):
            if self.rng.random() < 0.5:
                return "Cancel"
            self.judge.let_go.add(self.work)
            return "Discard"

        shell = self.player.shell
        session = SimpleNamespace(shell=shell, record=lambda: self.match and self.match.record)
        if not Documents(
            SimpleNamespace(window=SimpleNamespace(ask=ask)), session, None
        ).may_close():
            return False
        shell.close()
        self.watch()
        assert not self.judge.is_missing(self.work), "play lost, on closing"
        return True

    def kill(self):
        assert self.told or not self.judge.is_missing(self.work), "play lost, with no warning"
        self.judge.let_go.add(self.work)

    def act(self):
        player, rng = self.player, self.rng
        name = player.shell.router.screen.name
        if name == "confirm":
            self._answer()
        elif name in ("options", "pause", "slots", "saves", "over") and rng.random() < 0.2:
            self._be_hasty()
        elif name == "game" and not self.match.rules.result and rng.random() < 0.7:
            self._play()
        elif name == "replay":
            player.tap(*[LEFT] * rng.choice((1, 1, 3)), A)
        elif name in (*ROWS, "saves") and rng.random() < 0.9:
            screen = player.shell.router.screen
            keys = getattr(screen, "keys", None) or ROWS[name]
            self._choose(rng.choice([key for key in ROWS.get(name, keys) if key in keys]))
        else:
            player.press(A if name in ("title", "handover") or rng.random() < 0.2 else B)
        while player.shell.router.task:
            player.wait(20)
        if player.shell.router.screen.name != "confirm":
            self.agreed = {}

    def _choose(self, key):
        while self.player.shell.router.screen.selection() != key:
            self._hit(DOWN, 20)
        self.player.press(A)

    def _hit(self, button, ms):
        self.player.push(button)
        self.player.release(button)
        self.player.wait(ms)

    def _answer(self):
        if self.rng.random() < 0.3:
            self.player.press(B)
            return
        self.player.wait(READING_MS)
        self.agreed.update([self.question])
        if self.player.shell.router.screen.selection() != "yes":
            self._hit(DOWN, 20)
        self._hit(A, 100)

    def _be_hasty(self):
        rng = self.rng
        y, buttons = rng.choice((12, 20, 20, 28)), rng.choice(((), (), (A,), (A, DOWN)))
        for _ in range(rng.choice((2, 2, 3, 8))):
            for button in buttons:
                self._hit(button, 100)
            if not buttons:
                self.player.click(40, y)
                self.player.wait(200)

    def _play(self):
        """Four-in-a-row is mostly played down two columns, so that it ends soon."""
        player, rng, rules = self.player, self.rng, self.match.rules
        for _ in range(rng.choice((1, 1, 2, 4))):
            cells = [rng.randrange(25)]
            if self.match.record.game == "four" and rng.random() < 0.8:
                cells = list(filter(rules.legal, range(2 * rules.turn, 25, 5))) or cells
            if player.shell.router.screen.name == "game":
                player.shell.router.play.view.point(cells[0])
                self._hit(A, 60)


def evening(seed, events=400):
    rng, storage = random.Random(seed), MemoryStorage()
    Store(storage).put("options:battleship", b"mode=friend setup=own")
    judge = Judge(storage)
    windows = [Window(judge, rng), Window(judge, rng)]
    at = 0
    for _ in range(events):
        at ^= rng.random() < (0.25, 0.05, 0)[seed % 3]
        luck = rng.random()
        if luck < 0.03:
            store = Store(storage)
            store.drop(FILLER)
            if rng.random() < 0.6:
                store.put(FILLER, bytes(max(CAPACITY - store.size() - rng.randrange(14, 40), 0)))
        elif luck < 0.04:
            windows[at].kill()
            windows[at] = Window(judge, rng)
        elif luck < 0.06 and windows[at].close():
            windows[at] = Window(judge, rng)
        else:
            windows[at].act()


@pytest.mark.parametrize("seed", range(7))
def test_nothing_that_was_shown_goes_missing(seed):
    evening(seed)


@pytest.mark.exhaustive
def test_nor_on_many_more_evenings():
    for seed in range(7, 40):
        evening(seed)
