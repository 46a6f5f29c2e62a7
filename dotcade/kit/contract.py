"""Finds where a running game breaks its side of the bargain with the shell."""

import inspect
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import CodeType
from typing import Any

from boards.profile import Profile
from dotcade.kit.folder import MAIN, PACKAGE, Folder
from firmware.game import Game, RefusedError
from firmware.kit import PieceView, Search
from firmware.model.match import LONGEST, SHORT, Match
from firmware.model.record import MODES, SOLO
from firmware.model.remembering import saved_in
from firmware.model.rules import RESULTS
from firmware.saves.progress import packed
from firmware.saves.snapshot import kind_of, position_of
from firmware.saves.snapshot.fingerprint import checks_of
from firmware.saves.snapshot.writer import snapshot_of
from firmware.screens.play import PlayScreen
from firmware.shell.router import Router
from firmware.ui import colours
from firmware.views.board_view import BoardView
from firmware.views.view import View

# The function or class to point at, and what is wrong.
Breach = tuple[Any, str]
NO_GAME = "the console looks for GAME = Game(YourRules, YourView)"
_PLAIN = (int, float, str, list, dict, set, bytearray, type(None))


def declaration_in(folder: Folder) -> tuple[str, int]:
    """The file and line that set GAME."""
    lines = (folder.path / MAIN).read_bytes().splitlines()
    return MAIN, next((at for at, line in enumerate(lines, 1) if line.startswith(b"GAME")), 1)


def misdeclared(game: Game, profile: Profile) -> Iterator[str]:
    if isinstance(game.modes, str) or not set(game.modes) <= set(MODES):
        yield "modes is a tuple of SOLO, FRIEND and COMPUTER, as in modes=(SOLO,)"
    if not isinstance(game.help, str):
        yield "help is one text, with a sentence a line"
    size = getattr(game, "size", (0, 0))
    if size[0] > profile.width or size[1] > profile.height:
        yield (
            f"the game is {size[0]}x{size[1]}, and this panel is only "
            f"{profile.width}x{profile.height}; make it smaller, or name another --board"
        )


def variables_of(package: str) -> dict[str, Any]:
    """A copy of the plain data at the top of the game's files."""
    found = {}
    for name, module in list(sys.modules.items()):
        for key, value in vars(module).items() if name.startswith(f"{package}.") else ():
            if issubclass(kind_of(value), _PLAIN) and not key.startswith("__"):
                found[f"{name}.{key}"] = value.copy() if hasattr(value, "copy") else value
    return found


def cautions(view: View, package: str, variables: dict[str, Any]) -> Iterator[str]:
    """What does not stop a game. `variables` are those of its files when the match began."""
    game = view.match.game
    if not game.tick_ms and not view.match.overlong:
        return
    seconds = (SHORT if game.is_action else LONGEST) * game.tick_ms // 1000
    long = f"a match of over {seconds} s" if seconds else f"a match of over {LONGEST:,} moves"
    try:
        snapshot_of(view.rules)
    except ValueError as error:
        yield f"{long} cannot be saved, since its position is not small, plain data: {error}"
    for name, value in variables_of(package).items():
        if value != variables.get(name, value):
            name = name.rpartition(".")[2]
            yield f"{name} changes in play, and {long} is saved without it; keep it in self"


def breaches(view: View) -> Iterator[Breach]:
    """Mistakes that would otherwise surface deep in the firmware, or never."""
    rules, opponent = view.match.rules, view.match.game.opponent
    kind = type(position_of(rules))
    if (saved := saved_in(view.match)) is not None:
        try:
            packed(saved)
        except ValueError as error:
            yield kind, str(error)
    if view.match.game.is_action:
        yield from _bad_world(kind, position_of(rules), len(view.rules.pads))
        return
    for name in ("legal", "play", "random", "score"):
        if name in vars(rules):
            yield kind, f"self.{name} hides the method {name}(); give the variable another name"
            return
    if rules.result is not None and rules.result not in RESULTS:
        yield kind.play, f"result is {rules.result!r}; use WON, LOST, FIRST, SECOND or DRAW"
    if rules.turn not in (0, 1):
        yield kind.play, f"turn is {rules.turn!r}; it must be 0 or 1"
    if not isinstance(rules.score(), int | None):
        yield kind.score, f"score() gave {rules.score()!r}; it must give a whole number"
    think = getattr(opponent, "think", None)
    if think and not inspect.isgeneratorfunction(think):
        yield think, "think() must set self.move, and yield at least once"
    if isinstance(view, BoardView):
        yield from _bad_looks(view)
    listed = getattr(rules, "_lists_moves", bool)() or isinstance(view, PieceView)
    if (listed or opponent is Search) and not rules.result:
        yield from _bad_moves(kind, view.rules.moves(), view.match.record.mode == SOLO)


def _bad_moves(kind: Any, moves: Any, solo: bool) -> Iterator[Breach]:
    """A puzzle may have dead ends, which its player undoes."""
    if not isinstance(moves, Iterable):
        yield kind.moves, f"moves() gave {moves!r}; it must give a list"
    elif not (moves := list(moves)) and not solo:
        yield kind.moves, "moves() gave none; set result, or give a move that passes"
    elif odd := [move for move in moves if not isinstance(move, int)]:
        yield kind.moves, f"moves() gave {odd[0]!r}; a move is a whole number from 0 to 65535"


def _bad_world(kind: Any, world: Any, players: int) -> Iterator[Breach]:
    forms = {"update": ("first", "second") if players > 1 else ("pad",), "draw": ("screen",)}
    for name, arguments in forms.items():
        form = f"{name}(self, {', '.join(arguments)})"
        if getattr(kind, name).__module__.startswith("firmware."):
            yield kind, f"{kind.__name__} needs a method {form}"
        try:
            inspect.signature(getattr(world, name)).bind(*arguments)
        except TypeError:
            yield getattr(kind, name), f"write it as {form}"
    if world.result is not None and world.result not in RESULTS:
        yield kind.update, f"result is {world.result!r}; use WON, LOST, FIRST, SECOND or DRAW"
    if not isinstance(world.score, int | None):
        yield kind, "self.score must be a whole number"


def _bad_looks(view: BoardView) -> Iterator[Breach]:
    for look in view.looks:
        shaped = isinstance(look, tuple | list) and len(look) == 3 and callable(look[2])
        inks = look[:2] if shaped else [look]  # type: ignore[index]
        if not all(isinstance(ink, int) and 0 <= ink <= colours.CELL for ink in inks):
            yield type(view), f"`looks` holds {look!r}; use a name from colours, as colours.RED"
            return
    for index in map(view.look, range(view.columns * view.rows)):
        if not (isinstance(index, int) and 0 <= index < len(view.looks)):
            last = len(view.looks) - 1
            yield type(view).look, f"look() gave {index!r}; `looks` runs from 0 to {last}"
            return


def breach_behind(error: BaseException, view: View | None = None) -> Breach | None:
    """The cause of an error that passed through none of the game's own lines, if it is known."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if any(_is_added(frame.f_globals.get("__name__", "")) for frame in frames):
        return None
    values = [value for frame in frames for value in frame.f_locals.values()]
    values += [value.play for value in values if isinstance(value, Router)]
    values += [getattr(value, "view", None) for value in values if isinstance(value, PlayScreen)]
    view = next((value for value in values if isinstance(value, View)), view)
    if view and frames and frames[-1].f_code is Match.play.__code__:  # It refused the move itself.
        return type(view.rules).play, str(error)
    with suppress(Exception):  # The game may be in no state to be asked.
        return next(breaches(view), None) if view else None
    return None


def code_of(subject: Any) -> CodeType | None:
    """Of a function, or of a class's first method, if the game itself defines it."""
    functions = vars(subject).values() if inspect.isclass(subject) else [subject]
    own = (f for f in functions if inspect.isfunction(f) and _is_added(f.__module__))
    return next((function.__code__ for function in own), None)


def _is_added(module: str) -> bool:
    return module.startswith(f"{PACKAGE}.")


def replayed(match: Match) -> Match | None:
    """The same moves made afresh, as undo and saves make them, unless one is now illegal."""
    again = Match(match.game, match.record.copy())
    try:
        for _ in again.seek(len(match.movers)):
            pass
    except RefusedError:
        return None
    return again


def looks_alike(view: View, again: Match) -> bool:
    seen, match = [], view.match
    for view.rules in (again.rules, match.rules):
        seen.append((view.rules.result, view.rules.turn, view.rules.score(), view.board()))
    return seen[0] == seen[1]


def unlike_attributes(match: Match, again: Match) -> list[str]:
    ours, theirs = checks_of(match.rules), checks_of(again.rules)
    return sorted({name for name, _ in ours.items() ^ theirs.items()})
