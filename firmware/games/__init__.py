"""The built-in games: each is rules, a view and an opponent."""

BUILT_IN = ("battleship", "four", "gomoku")
