"""What two consoles agree on before a match: the game, its options, and that their rules agree."""

from __future__ import annotations

from binascii import crc32
from struct import pack

from firmware.game import RefusedError
from firmware.model.match import Match
from firmware.model.options import new_record, offers
from firmware.model.record import FRIEND, LINK, read_options, spell_options
from firmware.model.rng import Rng
from firmware.model.rules import RESULTS
from firmware.peer.statements import FINGERPRINT_SIZE, KEPT, LONGEST_BODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.game import Game
    from firmware.model.record import Record

_PRIME = 16_777_213  # Times 61, it is still a small integer on a board.
_MOVES_TRIED = 512
_TRIES, _PLAYS = 500, 80
_TRY_LINES, _PLAY_LINES = 15, 100
_LISTED_PLAYS, _LISTING_LINES = 30, 3000  # For rules that list their moves.


class Invitation:
    """In a call's body: the fingerprint, then the name, then each option as KEY=VALUE."""

    fingerprint = b""

    def __init__(self, name: str, options: dict[str, str]) -> None:
        self.name = name
        self.options = options

    def body(self) -> bytes:
        body = self.fingerprint + (self.name + " " + spell_options(self.options)).encode()
        if len(body) > LONGEST_BODY:
            raise RefusedError("this game's options are too long for the line")
        return body

    def probing(self, game: Game) -> Iterator[int]:
        """Set `fingerprint` from how the rules behave, in games that every console plays alike.

        The code itself would not do: a board has it compiled, and a desktop as source.
        """
        rng = Rng(0)
        private = [option.name for option in game.options if option.setup and game.hide]
        record = self._record(game, rng, private)
        rules = game.rules(record.setup, **record.options)
        if not rules.ready:
            raise RefusedError("a game whose players make its setup cannot be linked")
        check = crc32((self.name + spell_options(record.options)).encode() + record.setup) % _PRIME
        reach = plays = 0
        listed = hasattr(rules, "_lists_moves") and rules._lists_moves()
        for move in () if listed else range(_MOVES_TRIED):
            if rules.legal(move):
                check, reach = (check * 61 + move) % _PRIME, move
            yield _TRY_LINES
        for _ in range(_LISTED_PLAYS if listed else _TRIES):
            move = rng.below(2 * reach or _MOVES_TRIED)
            if listed:
                moves = sorted(rules.moves()) or [move]  # type: ignore[attr-defined]
                move = moves[move % len(moves)]
                yield _LISTING_LINES
            if plays < _PLAYS and rules.legal(move):
                plays += 1
                rules.play(move)
                check = (check * 61 + 2 * move + rules.turn) % _PRIME
                if rules.result:
                    check = (check * 61 + 1 + RESULTS.index(rules.result)) % _PRIME
                    rules = game.rules(record.setup, **record.options)
                yield _PLAY_LINES
            yield _TRY_LINES
        self.fingerprint = pack("<I", check)

    def match(self, game: Game, number: int, side: int, rng: Rng) -> Match:
        """Both draw a shared setup from the match's number, and a secret one from their `rng`."""
        record = self._record(game, rng if game.hide else Rng(number), [])
        record.mode, record.side = LINK, side
        if game.hide:
            record.setup = game.hide(record.setup, side)
        body = self.body()
        record.peer = pack(KEPT, number, 0, 0, False, len(body)) + body
        match = Match(game, record)
        match.changed = True
        return match

    def _record(self, game: Game, rng: Rng, but: list[str]) -> Record:
        chosen = {key: value for key, value in self.options.items() if key not in but}
        chosen["mode"] = FRIEND
        return new_record(game, self.name, chosen, rng)


def chosen_invitation(name: str, game: Game, chosen: dict[str, str]) -> Invitation:
    options = {}
    for option in game.options:
        value = chosen.get(option.name, option.default)
        if value != option.default and offers(game, option, LINK):
            options[option.name] = value
    return Invitation(name, options)


def read_invitation(body: bytes) -> Invitation:
    """Nonsense gives invitation that name no game."""
    try:
        name, _, options = body[FINGERPRINT_SIZE:].decode().partition(" ")
        invitation = Invitation(name, read_options(options))
    except ValueError:
        invitation = Invitation("", {})
    invitation.fingerprint = body[:FINGERPRINT_SIZE]
    return invitation
