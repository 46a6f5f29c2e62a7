"""Whole games over a bad line, with the cable or the power cut at every message."""

import os
import random
import struct

import pytest

from firmware.games.battleship.fleet import CELLS, LENGTHS, Harbour
from firmware.model.record import LINK
from firmware.shell.match_routes import resume_match, start_match
from hal.buttons import DOWN, EXTRA, A
from hal.storage import FRAGILE
from hal.virtual import MemoryStorage
from tests.pair import Pair, read_frame, screen_of, session_of


class Erasing(MemoryStorage):
    """Written only at quiet moments, so a power cut loses many moves."""

    kind = FRAGILE


class Evening:
    """Two players who want one game finished, whatever happens to their consoles."""

    def __init__(self, pair, game, **options):
        self.pair, self.game, self.options = pair, game, options
        self.undos = 2
        self.cuts = 0
        self.finished = [None, None]
        self._said = set()
        self._read = [0, 0]
        self._unplugged = 0
        self._stuck = 0  # Frames with nothing new said.
        self._bored = [0, 0]

    def play(self, cuts):
        pair = self.pair
        while self._stuck < 3000:
            self._stuck += 1
            for index in range(2):
                self._act(index)
            pair.wait(20)
            self._check_agreement()
            self._unplugged -= 1
            pair.plug(self._unplugged <= 0)
            for index in self._speakers():
                self._cut(pair.rng.choice(cuts), index)
            if all(self.finished) and not any(map(self._saved, pair)):
                return
        raise AssertionError([(screen_of(one), one.shell.stage.notice) for one in pair])

    def _speakers(self):
        """Those who have just said something for the first time."""
        for index, end in enumerate(self.pair.ends):
            for frame in map(read_frame, end.written[self._read[index] :]):
                # Calls differ only in their numbers, and undos may be asked for again and again.
                said = index, frame["kind"], frame["detail"], frame["body"]
                if said not in self._said:
                    self._said.add(said)
                    self._stuck = 0
                    yield index
            self._read[index] = len(end.written)

    def _cut(self, what, speaker):
        pair = self.pair
        self.cuts += bool(what)
        if pair.rng.random() < 0.5 and what:  # Before the message has left.
            pair.ends[1 - speaker].arriving.clear()
        if what == "cable":
            self._unplugged = pair.rng.choice((3, 30, 130))
        for index in {"speaker": [speaker], "hearer": [1 - speaker], "both": [0, 1]}.get(what, ()):
            pair.power_on(index)

    def _saved(self, console):
        return console.shell.store.load("game:" + self.game)

    def _act(self, index):
        console = self.pair.consoles[index]
        shell, session, screen = console.shell, session_of(console), screen_of(console)
        if shell.router.task or console.buttons.events:
            return
        self._bored[index] = (self._bored[index] + 1) * (screen in ("title", "menu"))
        if screen == "invited":
            self._tap(console, A)
        elif screen == "confirm" and not shell.busy():
            refuses = shell.router.screen.heading == "ask_undo" and self.pair.rng.random() < 0.3
            self._tap(console, *([A] if refuses else [DOWN, A]))
        elif self._bored[index] > 60 and self._saved(console):
            shell.router.follow(resume_match(shell.arcade, self.game))
        elif self._bored[index] > 150 and index == 0 and not any(self.finished):
            shell.router.follow(start_match(shell.arcade, self.game, dict(self.options, mode=LINK)))
        elif session and screen == "game" and not session.match.rules.result:
            self._move(index, console, session)

    def _move(self, index, console, session):
        rules, rng = session.match.rules, self.pair.rng
        if (
            self.undos
            and session.aids()
            and session.may_act()
            and rng.random() < 0.005 * len(rules.moves)
        ):
            self.undos -= 1
            self._tap(console, EXTRA)
        elif not console.shell.busy():
            if self.game == "battleship":
                theirs = self._saved(self.pair.consoles[1 - index])
                cells = set(range(CELLS)) if rng.random() < 0.2 else decks_in(theirs)
                legal = [cell for cell in sorted(cells) if rules.may_ask(cell)]
            else:  # In a corner, so that the game is short.
                cells = [y * rules.width + x for y in range(5) for x in range(5)]
                legal = list(filter(rules.legal, cells))
                legal = legal or list(filter(rules.legal, range(5, len(rules.cells))))[:5]
            console.shell.router.play.view.point(rng.choice(legal))
            self._tap(console, A)

    def _tap(self, console, *buttons):
        for button in buttons:
            console.push(button)
            console.release(button)

    def _check_agreement(self):
        sessions = list(map(session_of, self.pair))
        for index, session in enumerate(sessions):
            if session and session.over() and not self.finished[index]:
                self.finished[index] = session.filed(), session.match.outcome()
        for console in self.pair:
            assert console.shell.stage.notice not in ("link_differs", "link_illegal", "link_lie")
        if all(sessions) and not any(console.shell.router.task for console in self.pair):
            one, two = (session.match.record for session in sessions)
            if one.peer[:8] == two.peer[:8]:  # The same match, after the same undos.
                assert one.side != two.side
                assert all(map(int.__eq__, one.moves, two.moves))


def fleet_in(record):
    return record.setup[len(LENGTHS) :] if record.side == 0 else record.setup[: len(LENGTHS)]


def decks_in(record):
    return {deck for ship in Harbour(fleet_in(record)).ships for deck in ship}


def check_ending(evening):
    (record, outcome), (other_record, other_outcome) = evening.finished
    assert (record.moves, record.setup) == (other_record.moves, other_record.setup)
    assert (outcome, other_outcome) in ((0, 1), (1, 0), (2, 2))
    for console, (_, outcome) in zip(evening.pair, evening.finished, strict=True):
        (key,) = (key for key in console.shell.store.values if key.startswith("score:"))
        tally = struct.unpack("<4H", console.shell.store.get(key))
        assert tally == tuple(int(index == outcome) for index in range(4))


ALL_CUTS = ("cable", "speaker", "hearer", "both")


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("game", "cuts", "storage", "seed"),
    [
        *(("four", [cut], MemoryStorage, 0) for cut in ALL_CUTS),
        *(("four", ALL_CUTS, MemoryStorage, seed) for seed in range(1, 3)),
        ("four", ALL_CUTS, Erasing, 1),
        ("gomoku", ALL_CUTS, MemoryStorage, 0),
        ("battleship", ALL_CUTS, MemoryStorage, 0),
        ("battleship", ALL_CUTS + (None,) * 30, Erasing, 1),
    ],
)
def test_the_two_never_disagree(game, cuts, storage, seed):
    evening = Evening(Pair(seed, badness=0.08, storage=storage), game)
    evening.play(cuts)
    check_ending(evening)
    assert evening.cuts > (5 if None in cuts else len(evening.finished[0][0].moves))


@pytest.mark.parametrize("game", ["four", "battleship"])
def test_a_line_that_spoils_most_frames_only_slows_the_game(game):
    evening = Evening(Pair(5, badness=0.3), game)
    evening.play([None])
    check_ending(evening)


def test_no_byte_depends_on_where_the_ships_are_until_the_game_is_over(monkeypatch):
    """Two games differ only in a ship that is never hit, so only the last message may differ."""
    fleet = [0, 20, 24, 40, 43, 46, 60, 62, 64]
    sent = []
    for last_ship in (66, 88):
        monkeypatch.setattr(os, "urandom", random.Random(2).randbytes)
        pair = Pair().begin("battleship", setup="own")
        ours = bytes([*fleet, last_ship])
        for console, places in zip(pair, (ours, bytes([*fleet, 99])), strict=True):
            for place, length in zip(places, LENGTHS, strict=True):
                console.shell.router.play.view.point(place)
                console.tap(*[A] * (1 + (length > 1)))
        # The first misses, the second sinks a ship and misses, and the first sinks them all.
        pair.move(0, 9)
        for cell in (60, 0, 9):
            pair.move(1, cell)
        for ship in Harbour(bytes([*fleet, 99])).ships:
            for deck in ship:
                before_last_shot = [b"".join(end.written) for end in pair.ends]
                pair.move(0, deck)
        pair.until_screens("over", "over")
        bodies = [read_frame(text)["body"] for text in pair.ends[0].written]
        assert any(ours in body for body in bodies)
        sent.append(before_last_shot)
    assert sent[0] == sent[1]
    assert min(map(len, sent[0])) > 2000
