"""What a console does for the sake of its heap. The shell tells it what is about to happen.

A SMALL heap is renewed by a restart between games, which also empties the board's table of names.
In one that is SHORT, an opponent and the menus also take turns.
"""

from __future__ import annotations

from firmware.memory import heap, modules
from firmware.memory.heap import LARGE, SHORT, SMALL
from firmware.memory.lifetimes import BOARDS, GAME, MENUS, ONE_MENU, OPPONENT, ROUTES, WHILE_USED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Holes that are held while an opponent loads, for its longest functions and then its thoughts.
_SPARE_BYTES, _SPARES = 700, 3
_STACK_WORDS = 128
_CROWDED = 28_000  # Free bytes. A small heap that an added board game leaves fewer counts as short.
_PRESSES_A_COLLECTION = 6
_MENU_PRESS = 3  # It counts as this many, for the garbage of its words.
_JUST_AFTER_FRAMES = 4  # Long enough for a menu's sounds, which a collection would draw out.


class MemoryPolicy:
    worn = False  # Whether only a restart would give the heap its room back.
    restart_due = False  # Whether it is worn, and no game is open.
    alone = False  # Whether that restart then comes at once: the loop runs, and no host calls.
    note = 0  # For that restart, if it is to lead elsewhere than to the menu.
    playing = False  # Whether what only menus need has made way for what play does.
    _tables: tuple[str, tuple[int, ...]] = "", ()
    _presses = _calm_frames = 0
    _may_crowd = False

    def __init__(self) -> None:
        self.size = heap.size()
        # The lifetime of what is kept only to open a menu sooner.
        self.at_hand = MENUS if self.size > SHORT else WHILE_USED

    def wear(self) -> None:
        """A match, a maker's code or a host's session leaves holes and names behind."""
        if self.size < LARGE:
            self.worn = True

    def game_opened(self, game: Any) -> None:
        self.restart_due = False
        self._tables = game.tables
        self._may_crowd = game.session is not None and not game.is_action
        if self.size < LARGE:
            heap.grow_names()
        if self.size < LARGE and game.is_action:
            modules.end(BOARDS)

    def game_closed(self) -> None:
        modules.end(OPPONENT)
        modules.end(GAME)

    def between_games(self) -> None:
        self.restart_due = self.worn

    def ran_out(self, session: Any) -> None:
        """Make room to save the match and to show the error."""
        self.worn = True
        heap.reserve("", ())
        if session:
            session.opponent = None

    def before_press(self) -> None:
        """What a menu leaves behind would otherwise be strewn over the holes of the opponent."""
        if self.size == SHORT and not self.playing:
            heap.collect()

    def before_menus(self, play: Any) -> None:
        self.playing = False
        if self.size == SMALL and self._may_crowd and (heap.free() or _CROWDED) < _CROWDED:
            heap.weigh(SHORT)
            self.size = SHORT
        if self.size > SHORT:
            return
        modules.end(ONE_MENU)
        if play and play.real_time:
            play.session.save()  # What writes a snapshot has no room beside a menu.
            modules.end()
        self.make_room(play)

    def make_room(self, play: Any) -> bool:
        """Drop a short heap's painter, or its opponent until `before_play`. False if neither."""
        if not (self.size == SHORT and play):
            return False
        thinker, painter = bool(play.session.opponent), bool(play.match.game.is_action)
        if painter:
            play.view.scene, play.stage.stale = None, True  # Painting makes it again.
        if thinker:
            play.leave()  # Which ends its thought.
            play.session.opponent = None
            self.playing = False
        if thinker or painter:
            modules.end(OPPONENT, erase=thinker)
            heap.collect()
        return thinker or painter

    def after_menus(self, arrived: bool = False) -> None:
        """What lasts is made next. Made among the menus, it would split the holes they leave."""
        if self.size == SHORT:
            modules.end(MENUS)
            modules.end(ONE_MENU)
            if arrived:
                modules.end(ROUTES)

    def before_play(self, session: Any, rng: Any, setting_up: bool = False) -> None:
        """Make the match's opponent, if it needs one, now that its view has been drawn.

        No sooner, since stale words on the stack keep the last menu in memory until then.
        """
        self.playing = True
        self.wear()
        self.after_menus(True)
        if setting_up and self.size == SHORT:
            return  # A setup needs no opponent, and the view that follows it needs the room.
        if session.needs_opponent():
            modules.end()
            # Arguments overwrite the stack, where a stale word would keep a module just dropped.
            max(*range(_STACK_WORDS))
            self._make_opponent(session, rng)

    def _make_opponent(self, session: Any, rng: Any) -> None:
        """Its code would fill every large hole, so its tables are made first."""
        if not session.opponent:
            heap.reserve(*self._tables)
            spare = heap.hold(_SPARE_BYTES, _SPARES * (self.size == SHORT))
            while not session.opponent:
                max(*range(_STACK_WORDS))  # A stale word would keep a try that failed.
                try:
                    session.make_opponent(rng)
                except MemoryError:  # A long function found no hole.
                    if not spare:
                        raise
                    spare.pop()
            spare.clear()
            heap.collect()
        session.prepare_opponent()
        heap.reserve("", ())

    def has_room_to_demonstrate(self, beside_a_match: bool) -> bool:
        return self.size > SHORT or not (beside_a_match or self._tables[0])

    def new_screen(self) -> None:
        self._presses = _PRESSES_A_COLLECTION

    def after_frame(self, pressed: bool, loading: bool, sounding: bool) -> None:
        """What is made among garbage splits the heap's holes, so there should be little of it.

        But a collection takes a Pico 20 ms: just after one press is when it delays no other.
        """
        modules.end()
        if pressed:
            self._presses += 1 if self.playing else _MENU_PRESS
        self._calm_frames = 0 if pressed else self._calm_frames + 1
        due = self._presses >= _PRESSES_A_COLLECTION and self._calm_frames < _JUST_AFTER_FRAMES
        if (loading and self.size == SHORT) or (due and not sounding):
            self._presses = 0
            heap.collect()
