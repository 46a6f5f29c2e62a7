"""How a mark blinks on a panel of one colour: a bit for each of six beats, the first lowest.

Six beats take a second, so no rhythm can flash more than three times in one.
"""

BEATS = 6
BEAT_MS = 170

DARK = 0b000000
BLIP = 0b000001
SHORT = 0b000011
SLOW = 0b000111
LONG = 0b001111
WINK = 0b011111
STEADY = 0b111111
FAST = 0b010101
