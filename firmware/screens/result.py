"""What there is to say of a finished match."""

from __future__ import annotations

from firmware.model.record import COMPUTER, FRIEND, SOLO
from firmware.ui.colours import FIRST, GREY, ORANGE, WHITE, YELLOW
from firmware.ui.pictures import picture_of
from firmware.ui.posters import tinted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.scores import Scores
    from firmware.ui.canvas import Canvas
    from firmware.views.view import View

_PIECES = {"X": "first_colour", "O": "second_colour"}


class Result:
    """A `picture` and a `verdict` in one `ink`, and `details` in theirs, the weightiest first."""

    def __init__(self, canvas: Canvas, view: View, scores: Scores | None) -> None:
        say, match = canvas.say, view.match
        outcome, mode = match.outcome(), match.record.mode
        self.details: list[tuple[str, int]] = []
        if mode == FRIEND:
            sides = say("seat", 1), say("seat", 2)
        else:
            sides = say("you"), say("cpu" if mode == COMPUTER else "them")
        if mode == FRIEND and outcome < 2:
            name = view.player_name(outcome)
            piece = "" if match.game.is_action else _PIECES.get(name)
            self.ink = FIRST + outcome
            self.picture = tinted(picture_of(piece or "you_win"), self.ink)
            # "O WINS" would read as a zero, so the piece is the picture, and the words its seat.
            self.verdict = say("wins", sides[outcome] if name in _PIECES else name)
        else:
            key = ("you_win", "sorry", "draw")[outcome]
            self.picture, self.verdict = picture_of(key), say(key)
            self.ink = (YELLOW, ORANGE, WHITE)[outcome]
            if outcome == 1 and mode != SOLO:
                self.details.append((say("cpu_wins" if mode == COMPUTER else "they_win"), ORANGE))
        score, shown = match.rules.score(), match.game.shown_score
        if score is not None and outcome < 2:
            self.details.append((say(match.game.score_text, shown(score)), WHITE))
        if not scores:
            return
        if scores.broken:
            self.details.append((say("new_record"), YELLOW))
        won, lost = scores.tally[:2]
        if mode != SOLO and won + lost:
            self.details.append((f"{sides[0]}: {won}  {sides[1]}: {lost}", WHITE))
        if scores.best and not scores.broken:
            self.details.append((say("best", shown(scores.best)), GREY))
