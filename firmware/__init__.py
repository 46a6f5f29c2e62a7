"""Everything a player sees. Runs unchanged on boards and on the desktop."""
