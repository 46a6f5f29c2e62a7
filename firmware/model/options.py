"""What can be chosen before a match, and the record that a choice begins."""

from __future__ import annotations

from firmware.game import SIDES, Option, RefusedError, chosen_in
from firmware.memory.pieces import Numbers
from firmware.model.record import COMPUTER, FRIEND, LINK, NORMAL, OPPOSED, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.game import Game
    from firmware.model.rng import Rng


def levels_at(game: Game, speed: int | None) -> tuple[str, ...]:
    """Those that answer in good time at so many lines a second."""
    return game.levels if speed is None or speed >= game.needs_speed else game.levels[:-1]


def all_options(game: Game, line: bool = False, speed: int | None = None) -> list[Option]:
    """Everything that can be chosen, in the menu's order. LINK needs a `line`."""
    common = [
        Option("mode", tuple(game.modes) + (LINK,) * (line and game.links)),
        Option("level", levels_at(game, speed), default=NORMAL, modes=(COMPUTER,)),
        Option("side", SIDES[: 1 + game.sides], modes=OPPOSED),
    ]
    return common + list(game.options)


def offers(game: Game, option: Option, mode: str) -> bool:
    """A link has the options of two players, but for a setup that they would make together."""
    if mode == LINK and FRIEND in option.modes:
        return bool(game.hide or not (option.setup and game.setup_view))
    return not option.modes or mode in option.modes


def check(game: Game, name: str, chosen: dict[str, str]) -> None:
    """Refuse options that the game of this name does not have. Any game takes either side."""
    known = {option.name: option.values for option in all_options(game, True)}
    known["side"] = SIDES
    for key, value in chosen.items():
        if key not in known:
            raise RefusedError(f"{name} has no option {key}; use {' or '.join(sorted(known))}")
        if value not in known[key]:
            raise RefusedError(f"{name} has no {value} {key}; use {' or '.join(known[key])}")


def check_record(game: Game, record: Record) -> None:
    check(game, record.game, chosen_in(record))


def new_record(game: Game, name: str, chosen: dict[str, str], rng: Rng) -> Record:
    """A match that has yet to begin. What is not `chosen` takes its default."""
    check(game, name, chosen)
    mode = chosen.get("mode", game.modes[0])
    record = Record(name, mode, chosen.get("level", NORMAL))
    record.moves = Numbers()
    if game.sides and mode == COMPUTER:
        record.side = SIDES.index(chosen.get("side", SIDES[0]))
    if game.setup:
        record.setup = game.setup(mode, rng)
    for option in game.options:
        value = chosen.get(option.name, option.default)
        if value == option.default or (option.modes and mode not in option.modes):
            continue
        if option.setup:
            record.setup = option.setup(record)
        else:
            record.options[option.name] = value
    return record
