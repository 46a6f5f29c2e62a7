"""The languages' words and letters."""

from __future__ import annotations

import os

from firmware import lang
from firmware.data import folder_of
from firmware.memory.modules import load
from firmware.ui.font import Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.canvas import Canvas, Texts

DEFAULT = "en"


def codes() -> list[str]:
    """Every file in firmware/lang is a language."""
    names = [name.rpartition(".") for name in os.listdir(folder_of(lang.__file__))]
    return sorted({code for code, _, kind in names if kind in ("py", "mpy") and code[:1].isalpha()})


def load_into(canvas: Canvas, code: str) -> None:
    """Give the canvas a language's letters and words."""
    module = load("firmware.lang." + code)
    if not canvas.language:
        canvas.font = Font(load("firmware.ui.latin").LETTERS)
    canvas.font.speak(module.LETTERS)
    canvas.tables = [_compact(module.WORDS)]
    if canvas.has_line and hasattr(module, "LINK"):
        canvas.tables.append(_compact(module.LINK))
    canvas.help, canvas.language = module.HELP, code


def _compact(words: Texts) -> Texts:
    if not isinstance(words, dict):
        return words
    return load("firmware.memory.paged_texts").PagedTexts(words)
