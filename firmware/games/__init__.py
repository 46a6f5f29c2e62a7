"""The built-in games: each is rules, a view and an opponent."""
