"""The languages' words and letters."""

from __future__ import annotations

import os

from firmware import lang, modules
from firmware.ui.font import Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.canvas import Canvas

DEFAULT = "en"


def codes() -> list[str]:
    """Every file in firmware/lang is a language."""
    names = os.listdir(lang.__file__[: -len("/__init__.py")])
    return sorted(name[:-3] for name in names if name.endswith(".py") and name[0] not in "._")


def teach(canvas: Canvas, code: str) -> None:
    """The help is long and seldom read, so it is not kept."""
    module = modules.borrow("firmware.lang." + code)
    canvas.font = Font(modules.borrow("firmware.ui.latin").LETTERS + module.LETTERS)
    lines = ["\n" + key + "\t" + text for key, text in module.WORDS.items()]
    canvas.words, canvas.language = ("".join(lines) + "\n").encode(), code
