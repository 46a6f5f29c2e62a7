"""Writes a command so that the user can paste it into this computer's shell."""

import re
import shlex
import sys


def command_line(*words: object) -> str:
    quote = _for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _for_windows(word: str) -> str:
    """Double quotes are the only ones that cmd and PowerShell share. No path there holds one."""
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
