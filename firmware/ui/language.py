"""The chosen language's words and letters."""

from __future__ import annotations

import os

from firmware import lang, modules
from firmware.ui.font import LATIN

DEFAULT = "en"


def codes() -> list[str]:
    """Every file in firmware/lang is a language."""
    names = os.listdir(lang.__file__[: -len("/__init__.py")])
    return sorted(name[:-3] for name in names if name.endswith(".py") and name[0] not in "._")


class Language:
    def __init__(self, code: str) -> None:
        module = modules.borrow("firmware.lang." + code)
        self.code = code
        self.words: dict[str, str] = module.WORDS
        self._letters: dict[str, bytes] = module.LETTERS

    def say(self, key: str, *values: object) -> str:
        """Text that is not a key, such as an added game's, stands for itself."""
        text = self.words.get(key, key)
        return text.format(*values) if values else text

    def render(self, text: str) -> bytearray:
        """The text's columns of bits, as `stamp` takes them."""
        columns = bytearray()
        for letter in text:
            columns += LATIN.get(letter) or self._letters.get(letter) or self._capital(letter)
            columns.append(0)
        return columns[:-1]

    def _capital(self, letter: str) -> bytes:
        # A board's str.upper() knows only Latin. Both alphabets keep their capitals 32 lower.
        capital = chr(max(ord(letter) - 32, 0))
        return LATIN.get(capital) or self._letters.get(capital) or LATIN["?"]
