"""The chosen language's words and letters."""

from __future__ import annotations

import os

from firmware import lang, modules
from firmware.ui.font import Font

DEFAULT = "en"


def codes() -> list[str]:
    """Every file in firmware/lang is a language."""
    names = os.listdir(lang.__file__[: -len("/__init__.py")])
    return sorted(name[:-3] for name in names if name.endswith(".py") and name[0] not in "._")


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        module = modules.borrow("firmware.lang." + code)
        self.words: dict[str, str] = module.WORDS
        self.font = Font(modules.borrow("firmware.ui.latin").LETTERS + module.LETTERS)

    def help_texts(self) -> dict[str, str]:
        """These are long and seldom read, so they are not kept."""
        texts: dict[str, str] = modules.borrow("firmware.lang." + self.code).HELP
        return texts
