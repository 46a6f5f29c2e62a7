"""The menu's picture: frames of 12 by 9, side by side."""

ICON = """
    .g..ppp...g. .g........g. .g........g.
    .g...p....g. .g........g. .g........g.
    .g........g. .g..ppp...g. .g........g.
    .g........g. .g...p....g. .g........g.
    .g........g. .g........g. .g........g.
    .gc......og. .gc......og. .gc......og.
    .gcyy...Gog. .gcyy...Gog. .gcyypppGog.
    .gcyyb.GGog. .gcyyb.GGog. .gwwwwwwwwg.
    .gggggggggg. .gggggggggg. .gggggggggg.
"""
