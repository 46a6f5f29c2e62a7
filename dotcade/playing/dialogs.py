"""The system's own file dialogs, and the choice of a game within a file."""

import importlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from types import ModuleType

from dotcade.errors import UserError
from dotcade.files.formats import FORMATS
from simulator.window import Window

_MAC_CANCELLED = "(-128)"


def choose_to_open(window: Window, folder: Path) -> Path | None:
    patterns = [f"*{suffix}" for suffix in FORMATS]
    show = _library().open_file
    return _choose(window, lambda: show("Open a game", str(folder), filter=patterns))


def choose_to_save(window: Window, folder: Path, suffixes: list[str]) -> Path | None:
    """A name without one of the suffixes gets the first."""
    show = _library().save_file
    path = _choose(window, lambda: show(f"Save the game as {' or '.join(suffixes)}", str(folder)))
    if not path or path.suffix.lower() in FORMATS:
        return path
    path = Path(f"{path}{suffixes[0]}")
    # The dialog has asked only about the name that was typed.
    if path.exists() and window.ask(f"Replace {path.name}?", "Replace", "Cancel") == "Cancel":
        return None
    return path


def choose_game(window: Window, titles: list[str]) -> int | None:
    """The number of one of several games, or 1 if there are no titles to choose from."""
    steps = ["-1"] + [f"+{step}" for step in (1, 10, 100) if step < len(titles)]
    at, answer = 0, "Open"
    while titles:
        words = f"There are {len(titles):,} games. Open game {titles[at]}?"
        answer = window.ask(words, *steps, "Open", "Cancel", selected=answer)
        if answer not in steps:
            break
        at = (at + int(answer)) % len(titles)
    return at + 1 if answer == "Open" else None


def _library() -> ModuleType:
    try:
        return importlib.import_module("crossfiledialog")
    except Exception as error:  # Importing it is what fails, so its own class cannot be named.
        raise UserError(
            "file dialogs need zenity or kdialog: install one, as with `sudo apt install zenity`. "
            "Dropping a game file on the window opens it without them."
        ) from error


def _choose(window: Window, dialog: Callable[[], str | None]) -> Path | None:
    answer: Future[str | None] = Future()

    def show() -> None:
        try:
            answer.set_result(dialog())
        except Exception as error:
            answer.set_exception(error)

    # In a thread, so that the system does not take the window for hung.
    threading.Thread(target=show, daemon=True).start()
    window.wait_until(answer.done, "Choose a file in the dialog.")
    if (error := answer.exception()) and _MAC_CANCELLED not in str(error):
        raise UserError(f"the file dialog failed: {error}")
    name = None if error else answer.result()
    return Path(name) if name else None
