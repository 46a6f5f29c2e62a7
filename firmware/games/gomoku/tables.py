"""The lengths of the opponent's large tables, which are made before it is loaded."""

WORTHS, LOG, SPANS, PATTERNS, MASKS, POINTS = 192, 348, 512, 1024, 236, 800
SLOTS, HISTORY = 64, 256
TABLES = "iHBiBiiiB", (LOG, SPANS, PATTERNS, MASKS, POINTS, WORTHS, SLOTS, SLOTS, HISTORY)
