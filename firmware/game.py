"""What a game hands to the shell: its package's game.py sets `GAME` to one of these."""

from __future__ import annotations

from firmware.model.record import FRIEND, LEVELS, LINK, SOLO, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.model.rng import Rng
    from firmware.model.rules import Opponent, Rules

SIDES = ("first", "second")


class RefusedError(ValueError):
    """A request that cannot be met, such as opening an illegal game: no fault of the code's.

    Any arguments after the cause are those of the error screen.
    """


class Option:
    """Something that is chosen before a match. Menus, scripts, saves and scores follow from it.

    values:  Words without spaces. The first is the default, unless `default` names another.
    modes:   Those in which it is offered, if not in all.
    setup:   For an option that only changes how a match begins: gives the record's setup when the
             default is not chosen. Any other option goes to the rules as a keyword argument.
    """

    def __init__(
        self,
        name: str,
        values: tuple[str, ...],
        *,
        default: str = "",
        modes: tuple[str, ...] = (),
        setup: Callable[[Record], bytes] | None = None,
    ) -> None:
        self.name = name
        self.values = values
        self.default = default or values[0]
        self.modes = modes
        self.setup = setup


class Game:
    """Only `rules` and `view` are required.

    modes:        The first is the default. COMPUTER needs an `opponent`, which also gives hints.
    levels:       The opponent's, weakest first. They include NORMAL, the default, and HARD.
    options:      The game's own, beside the mode, the level and the side.
    setup:        Makes the bytes that `rules` starts from, given the mode and random numbers.
    setup_view:   Is shown in place of `view` until the rules are `ready`.
    help:         A sentence a line.
    sides:        Whether the person may let the computer move first.
    tick_ms:      Makes the game real-time: the view's `tick` gives a move this often.
    score_text:   Shows `Rules.score`, in place of "{}".
    highest_wins: Whether a record is the highest score rather than the lowest winning one.
    hide:         For linked play with secrets: given the setup and a side, hides the other's part.
    """

    is_action = False  # Whether its moves are the buttons that are held in each tick.
    session: Any = None  # Its matches' class of Session, if it remembers anything between them.
    shown_score: Callable[[int], object] = int
    reviewed = False  # Whether its package has an `analyst.py`, for firmware.games.rows_review.
    tables: tuple[str, tuple[int, ...]] = "", ()  # Its opponent's, for `heap.reserve`.
    needs_speed = 0  # The lines a second that its last level needs.
    puzzles = False  # Whether it is built in and has a `puzzles.py`, for firmware.model.puzzles.

    def __init__(
        self,
        rules: Callable[..., Rules],
        view: Callable[..., Any],
        *,
        modes: tuple[str, ...] = (SOLO,),
        opponent: Callable[[Rng], Opponent] | None = None,
        levels: tuple[str, ...] = LEVELS,
        options: tuple[Option, ...] = (),
        setup: Callable[[str, Rng], bytes] | None = None,
        setup_view: Callable[..., Any] | None = None,
        help: str = "",
        undo: bool = True,
        sides: bool = True,
        tick_ms: int = 0,
        score_text: str = "score",
        highest_wins: bool = False,
        hide: Callable[[bytes, int], bytes] | None = None,
    ) -> None:
        self.rules = rules
        self.view = view
        self.modes = modes
        self.opponent = opponent
        self.levels = levels
        self.options = options
        self.setup = setup
        self.setup_view = setup_view
        self.help = help
        self.undo = undo
        self.sides = sides
        self.tick_ms = tick_ms
        self.score_text = score_text
        self.highest_wins = highest_wins
        self.hide = hide
        # A line is too slow and too lossy for moves in real time.
        self.links = FRIEND in modes and not tick_ms

    def check_panel(self, name: str, width: int, height: int) -> None:
        """Refuse a panel that the game of this name cannot be played on."""


def all_chosen(
    mode: str | None, level: str, side: int, options: dict[str, str] | None = None
) -> dict[str, str]:
    """The console's options and a game's own, together. With no mode, the game's default holds."""
    chosen = {"level": level}
    if side or mode != LINK:  # Two consoles settle it between them.
        chosen["side"] = SIDES[side]
    if mode:
        chosen["mode"] = mode
    chosen.update(options or {})
    return chosen


def chosen_in(record: Record) -> dict[str, str]:
    """The options that begin another match like this one."""
    return all_chosen(record.mode, record.level, record.side, record.options)
