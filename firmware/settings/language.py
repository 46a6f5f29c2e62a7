"""The languages' words and letters."""

from __future__ import annotations

import os
import sys

from firmware import lang
from firmware.data import folder_of
from firmware.ui.font import Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.canvas import Canvas

DEFAULT = "en"


def codes() -> list[str]:
    """Every file in firmware/lang is a language."""
    names = [name.rpartition(".") for name in os.listdir(folder_of(lang.__file__))]
    return sorted({code for code, _, kind in names if kind in ("py", "mpy") and code[:1].isalpha()})


def load_into(canvas: Canvas, code: str) -> None:
    """Give the canvas a language's letters and words. The router then drops their modules."""
    from firmware.ui import latin

    __import__("firmware.lang." + code)
    module = sys.modules["firmware.lang." + code]
    canvas.font = Font(latin.LETTERS + module.LETTERS)
    linking = getattr(module, "LINK", {}) if canvas.has_line else {}
    canvas.set_words(dict(module.WORDS, **linking))
    canvas.help, canvas.language = module.HELP, code


teach = load_into  # Its first name, which programs may use.
