"""A score that is shown as a time."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.game import Game


def show_as_time(game: Game, unit_ms: int) -> None:
    if type(unit_ms) is not int or unit_ms < 1:
        raise ValueError(f"score_ms is the whole milliseconds in one point, not {unit_ms!r}")
    game.shown_score = lambda score: spell_time(score, unit_ms)
    if game.score_text == "score":
        game.score_text = "time"


def spell_time(count: int, unit_ms: int) -> str:
    """As 1:05 or 1:05.32, with as many decimals as tell one count from the next."""
    seconds, ms = divmod(abs(count) * unit_ms, 1000)
    decimals = 0 if not unit_ms % 1000 else 1 if not unit_ms % 100 else 2 if unit_ms >= 10 else 3
    fraction = f".{ms:03}"[: decimals + 1] if decimals else ""
    sign = "-" * (count < 0)
    return f"{sign}{seconds // 60}:{seconds % 60:02}{fraction}"
