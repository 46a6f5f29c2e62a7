"""Before a linked match: calling the other console, and being called by it."""

from __future__ import annotations

from firmware.game import SIDES, RefusedError
from firmware.model.options import check
from firmware.peer.halves import adopt_half, halves
from firmware.peer.invitation import chosen_invitation, read_invitation
from firmware.peer.statements import (
    CALL,
    DECLINED,
    DIFFERENT,
    JOINABLE,
    MISSING,
    NEW,
    NO,
    OTHER_RELEASE,
    RANK,
    SIDE_CHOSEN,
    UNKNOWN,
)
from firmware.screens.listing import Listing
from firmware.shell.arcade import title_of
from firmware.shell.door import through
from firmware.shell.match_routes import resume_match
from firmware.shell.routes import BACK, INVITED, PLAY, REFUSAL, WHOLE_FRAME, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.peer.invitation import Invitation
    from firmware.peer.link import Link
    from firmware.shell.arcade import Arcade
    from firmware.shell.line_watcher import LineWatcher
    from firmware.shell.stage import Stage


class Calling(Listing):
    name = heading = "calling"
    needs_heading = True
    _ended = False  # A refusal has covered it, and on return it only steps aside.

    def __init__(self, stage: Stage, arcade: Arcade, link: Link, chosen: dict[str, str]) -> None:
        super().__init__(stage, ["cancel"])
        self._arcade = arcade
        self._link = link
        check(arcade.game, arcade.name, chosen)
        self._invitation = chosen_invitation(arcade.name, arcade.game, chosen)
        self._detail = NEW | JOINABLE | link.wire.line.side
        if "side" in chosen:
            self._detail = NEW | JOINABLE | SIDE_CHOSEN | SIDES.index(chosen["side"])
        self.thought = self._preparing()

    def _preparing(self) -> Iterator[int]:
        yield from self._invitation.probing(self._arcade.game)
        number = self._link.wire.random_number()
        self._link.call = CALL, number, self._detail, self._invitation.body()

    def picture(self, key: str) -> bytes:
        return super().picture("calling")

    def busy(self) -> bool:
        return True

    def choose(self, key: str) -> Route:
        return Route(BACK)

    def leave(self) -> None:
        self._link.call, self._ended = None, True

    def bookmark(self) -> None:
        """Made again, it would call again."""

    def update(self, ms: int) -> Route | None:
        if self._ended:
            return _step_aside(self.stage)
        super().update(ms)
        link, invitation = self._link, self._invitation
        if not link.call or not link.wire.heard:
            return None
        kind, number, detail, body = link.wire.heard
        ours = link.call[1]
        if number == ours and kind != NO:
            return self._begin(ours, self._detail & 1)
        if number == ours:
            return _refusal(self.stage, link, min(detail or OTHER_RELEASE, OTHER_RELEASE))
        if kind != CALL or (detail & RANK, number) < (self._detail & RANK, ours):
            return None
        # Both have called, and the other's call holds.
        theirs = read_invitation(body)
        if theirs.fingerprint == invitation.fingerprint and theirs.name == invitation.name:
            return self._begin(number, ~detail & 1)
        if theirs.options != invitation.options or theirs.name != invitation.name:
            return Route(INVITED)
        link.refuse(number, DIFFERENT)
        return _refusal(self.stage, link, DIFFERENT)

    def _begin(self, number: int, side: int) -> Route:
        return Route(PLAY, work=_beginning(self._arcade, self._invitation, number, side, False))


class Invited(Listing):
    """Its heading names the game and its options. A match that both have saved is continued."""

    name = "invited"
    needs_heading = True
    _ended = False

    def __init__(self, stage: Stage, arcade: Arcade, link: Link) -> None:
        assert link.wire.heard
        _, self._number, self._detail, body = link.wire.heard
        self._arcade = arcade
        self._link = link
        self._invitation = invitation = read_invitation(body)
        link.answered = self._number
        self._halves = halves(arcade.store, invitation.name, self._number)
        self._saved = self._halves.get(~self._detail & 1, "")
        super().__init__(stage, ["accept" if self._detail & NEW else "continue", "decline"])
        word = stage.canvas.word
        words = [title_of(invitation.name, stage.canvas)]
        for key in sorted(invitation.options):
            value = invitation.options[key]
            words.append(word(key + "_" + value) or key + " " + value)
        if self._detail & NEW:
            words.append(stage.canvas.say("side_first" if self._detail & 1 else "link_side_second"))
        self.heading = ", ".join(words) + "?"
        if not self._obstacle():
            stage.sound.play("hint")

    def _obstacle(self) -> int:
        if self._invitation.name not in self._arcade.names:
            return MISSING
        return 0 if self._saved or self._detail & JOINABLE else UNKNOWN

    def _withdrawn(self) -> bool:
        heard = self._link.wire.heard
        return not heard or heard[:2] != (CALL, self._number)

    def update(self, ms: int) -> Route | None:
        if self._ended or self._withdrawn():
            return _step_aside(self.stage)
        obstacle = self._obstacle()
        if not obstacle:
            return super().update(ms)
        self._link.refuse(self._number, obstacle)
        self._ended = self.stage.stale = True
        return _refusal(self.stage, self._link, obstacle) if obstacle == MISSING else None

    def bookmark(self) -> None:
        """Made again, it might find no call."""

    def choose(self, key: str) -> Route | None:
        if key == "decline" or self._obstacle():
            return self.go_back()
        # The caller's own half, in saves that the two share, stays where it is.
        replaced = "" if self._halves else "game:" + self._invitation.name
        return through(self._arcade, self._accept, replaced)

    def go_back(self) -> Route:
        self._link.refuse(self._number, self._obstacle() or DECLINED)
        return super().go_back()

    def abandon(self) -> Route:
        return self.go_back()

    def _accept(self) -> Route:
        if self._withdrawn():
            return Route(BACK)
        if self._saved:
            return resume_match(self._arcade, self._invitation.name, self._saved)
        self._ended = True
        return Route(PLAY, game=self._invitation.name, work=self._joining())

    def _joining(self) -> Iterator[int]:
        arcade, invitation = self._arcade, self._invitation
        theirs, invitation.fingerprint = invitation.fingerprint, b""
        try:
            if arcade.game.links:
                yield from invitation.probing(arcade.game)
        except RefusedError:  # Such as an option that this copy of the game lacks.
            pass
        if not theirs or invitation.fingerprint != theirs:
            self._link.refuse(self._number, DIFFERENT)
            raise RefusedError(self.canvas.say(self._link.words_for(DIFFERENT)))
        begun = not self._detail & NEW
        yield from _beginning(arcade, invitation, self._number, ~self._detail & 1, begun)


def _beginning(
    arcade: Arcade, invitation: Invitation, number: int, side: int, begun: bool
) -> Iterator[int]:
    match = invitation.match(arcade.game, number, side, arcade.rng)
    match.resumed = begun
    yield WHOLE_FRAME
    adopt_half(arcade, match, number)


def _step_aside(stage: Stage) -> Route:
    stage.stale = True  # So that this frame is not shown.
    return Route(BACK)


def _refusal(stage: Stage, link: Link, why: int) -> Route:
    if why == DECLINED:
        stage.tell(link.words_for(why))
        return Route(BACK)
    return Route(REFUSAL, stage.canvas.say(link.words_for(why)))


def _lobby(
    stage: Stage, arcade: Arcade, line_watcher: LineWatcher, *chosen: dict[str, str]
) -> Listing:
    link = line_watcher.opened()
    return Calling(stage, arcade, link, *chosen) if chosen else Invited(stage, arcade, link)


SCREEN = _lobby
