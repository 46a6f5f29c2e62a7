"""The names that the manual gives makers, beside those in `__all__`. A board keeps them all.

A game that is on the drive when it is flashed has each of its own words kept as well, so these
matter only to one that is copied there afterwards.
"""

_MODULES = "firmware game ui colours shapes"
_COLOURS = "BLACK WHITE GREY DIM RED ORANGE YELLOW GREEN CYAN BLUE PINK FIRST SECOND CELL"
_GAMES = "Game hide setup setup_view name values match record mode side below"
_RULES = "start legal play score result turn random think move saved best moves worth"
_VIEWS = """
    rules refresh press tick held played status cursor legal_only wraps symbols columns rows looks
    back_out picked screen look block dot cross ring canvas Canvas width height clear fill text
    colour mono sound Sound loop
"""
_ACTION = """
    size tick_ms uses_b modes undo highest_wins help score_text options update draw music down
    pressed dx dy pixel line end_x end_y sprite tiles sprites frames frame flip_x flip_y flipped
    overlaps other other_x other_y camera within touches exact score_ms
"""
PROMISED = frozenset(f"{_MODULES} {_COLOURS} {_GAMES} {_RULES} {_VIEWS} {_ACTION}".split())
