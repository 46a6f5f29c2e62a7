"""Parses the TOML and JSON that users bring, within limits. Desktop only.

Python's parsers recurse once for each bracket, and take a gigabyte over a 60 KB dotted key.
"""

import json
import re
import tomllib
from typing import Any

MOST_LEVELS = 16
LONGEST_WORD = 200  # Python cannot even print a number of some thousands of digits.
_TOKEN = re.compile(
    r"""
      "{3} (?: \\. | [^"\\] | "(?!"") )*+ "{0,5}  |  " (?: \\. | [^"\\\n] )*+ "?
    | '{3} (?: [^'] | '(?!'') )*+ '{0,5}          |  ' [^'\n]* '?
    | \# [^\n]*
    | (?P<word> [\w+-]+ )
    | (?P<mark> [][{}.,=\n] )
    """,
    re.VERBOSE | re.DOTALL,
)


class LimitError(ValueError):
    pass


def parse_toml(text: str) -> dict[str, Any]:
    """Raises LimitError, or another ValueError if it is not TOML."""
    _check(text)
    return tomllib.loads(text)


def parse_json(text: str) -> Any:
    """Raises LimitError, or another ValueError if it is not JSON."""
    _check(text)
    return json.loads(text)


def _check(text: str) -> None:
    brackets = dots = 0
    for token in _TOKEN.finditer(text):
        if mark := token["mark"]:
            brackets += (mark in "[{") - (mark in "]}")
            dots = dots + 1 if mark == "." else 0
        if brackets > MOST_LEVELS or dots >= MOST_LEVELS:
            fault = f"is nested too deeply; the limit is {MOST_LEVELS} levels"
        elif len(token["word"] or "") > LONGEST_WORD:
            fault = f"has a key or number of over {LONGEST_WORD} characters"
        else:
            continue
        line = text.count("\n", 0, token.start()) + 1
        raise LimitError(f"line {line} {fault}")
