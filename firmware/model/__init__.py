"""A match: its rules, its record and its life. Nothing here knows a view."""
