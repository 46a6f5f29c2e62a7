"""The colours' names. firmware/ui/palette.py has their values."""

from __future__ import annotations

BLACK, WHITE, GREY, DIM, RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PINK = range(11)
SEA, SWELL, FOAM, EMBER = range(11, 15)
# These follow the settings: each player's colour in three shades, and the board's cells.
FIRST, SECOND, FIRST_PALE, SECOND_PALE, FIRST_DARK, SECOND_DARK, CELL = range(15, 22)
