"""Failures that are the user's to mend."""


class UserError(Exception):
    """Shown as one line, with no traceback. The message names the cause and the cure."""
