"""The lengths of the opponent's large tables, for which room is held before it is loaded."""

WORTHS, LOG, SPANS, PATTERNS, MASKS, POINTS = 192, 348, 512, 1024, 236, 800
TABLE_BYTES = 4 * WORTHS, 4 * LOG, 2 * SPANS, PATTERNS, 4 * MASKS, POINTS  # As they are made.
