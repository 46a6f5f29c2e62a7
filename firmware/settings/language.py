"""The languages' words and letters."""

from __future__ import annotations

import os

from firmware import lang, modules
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


def teach(canvas: Canvas, code: str) -> None:
    """The help is long and seldom read, so it is not kept."""
    module = modules.borrow("firmware.lang." + code)
    canvas.font = Font(modules.borrow("firmware.ui.latin").LETTERS + module.LETTERS)
    lines = ["\n" + key + "\t" + text for key, text in module.WORDS.items()]
    canvas.words, canvas.language = ("".join(lines) + "\n").encode(), code
