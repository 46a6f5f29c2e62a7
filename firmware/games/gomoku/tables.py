"""The lengths of the opponent's large tables, which are made before it is loaded."""

WORTHS, LOG, SPANS, PATTERNS, MASKS, POINTS = 192, 348, 512, 1024, 236, 800
SLOTS, HISTORY, CODES, OFFSETS, SCORES = 64, 256, 256, 484, 210
MASTER_LINES = 10_000_000  # The most that `master` spends on a move.
TABLES = (
    "iHBiBiBiiBBBBB",
    (LOG, SPANS, PATTERNS, MASKS, POINTS, WORTHS, OFFSETS, SLOTS, SLOTS, HISTORY, CODES)
    + (SCORES,) * 3,
)
