"""Says in a maker's terms what was wrong with a call of the kit that failed deep inside it."""

import linecache
import re
import sys
import traceback
from collections.abc import Iterator
from types import FrameType
from typing import Any

from dotcade.kit.folder import PACKAGE
from firmware.ui import colours, sound

_SOUND_MODULES = ("firmware.ui.sound", "firmware.ui.music", "firmware.action.band")
_PLACES = ("x", "y", "width", "height", "end_x", "end_y", "other_x", "other_y", "number")
_OTHER_PICTURE = re.compile(r"\S+\.(ase|aseprite|bmp|gif|jpe?g|piskel)", re.IGNORECASE)
_CALLED = {  # What the manual calls the objects of these classes.
    "firmware.action.scene.Scene": "the screen",
    "firmware.action.sprite.Sprite": "a sprite",
    "firmware.action.world.Pad": "a pad",
}


def wrong_argument(error: BaseException) -> tuple[str, int, str] | None:
    """The game's file and line, and the message."""
    stack = list(traceback.walk_tb(error.__traceback__))
    own = [at for at, (frame, _) in enumerate(stack) if _module_of(frame).startswith(PACKAGE + ".")]
    if stack and stack[-1][0].f_code is sound.pitch.__code__:
        note = stack[-1][0].f_locals["note"]
        return _where_written(note, f"{note} is not a note from E1 to B8, such as C5 or F#4-")
    if own and (message := _missing_name(error)):
        caller, line = stack[own[-1]]
        return caller.f_code.co_filename, line, message
    if own and own[-1] + 1 < len(stack):
        (caller, line), (callee, _) = stack[own[-1] : own[-1] + 2]
        if message := next(_faults(callee), None):
            return caller.f_code.co_filename, line, message
    elif not own and stack and _module_of(stack[-1][0]) in _SOUND_MODULES:
        # A sound or a tune is looked at only after the call that named it.
        names = stack[-1][0].f_locals
        text = names.get("word") or names.get("name") or names.get("tune")
        if isinstance(error, ValueError) and isinstance(text, str):
            return _where_written(text, str(error))
    return None


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))


def _missing_name(error: BaseException) -> str | None:
    """For a name that the maker may know from another console, such as `screen.rect`."""
    if not isinstance(error, AttributeError) or str(error.name).startswith("_"):
        return None
    kind = type(error.obj)
    called = _CALLED.get(f"{kind.__module__}.{kind.__name__}")
    if not called:
        return None
    names = [name for name in dir(error.obj) if not name.startswith("_")]
    return f"{called} has no {error.name}; it has {', '.join(names)}"


def _faults(frame: FrameType) -> Iterator[str]:
    module, code = _module_of(frame), frame.f_code
    given: dict[str, Any] = {
        name: frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]
    }
    on_canvas = module == "firmware.ui.canvas"
    for name, value in given.items():
        takes = f"{code.co_name}() was given {value!r} for {name}"
        art = getattr(value, "_art", b"").decode("latin-1") if name == "sprite" else value
        if name in ("art", "sprite") and isinstance(art, str) and _OTHER_PICTURE.fullmatch(art):
            yield f"a Sprite takes no file but a PNG; export {art} as one"
        elif name == "within" and not isinstance(value, tuple | list | None):
            yield f"{takes}; it takes the level's width and height, as in (256, 32)"
        elif name == "limit" and code.co_name == "random" and not isinstance(value, int):
            yield f"{takes}; it takes a whole number, as in self.random(6) for 0 to 5"
        elif name in _PLACES and on_canvas and not isinstance(value, int):
            yield f"{takes}; it takes whole numbers, so use // or int()"
        elif name in _PLACES and module.startswith("firmware.action"):
            if not isinstance(value, int | float):
                yield f"{takes}; it takes a number"
        elif name == "colour" and on_canvas and value not in range(colours.CELL + 1):
            yield f"{takes}; it takes a name from colours, as colours.RED, and no RGB values"
        elif name == "text" and on_canvas and not isinstance(value, str):
            yield f"{takes}; it takes text, so use str()"
        elif name == "name" and module == sound.__name__ and not isinstance(value, str):
            yield f'play() was given {value!r}; it takes a name or a tune, as in "80 C5 E5"'


def _where_written(text: str, message: str) -> tuple[str, int, str] | None:
    """The first line of the game's that has this in quotes."""
    quoted = re.compile(rf"""["'](.* )?{re.escape(text)}[-"' ]""")
    for name, module in list(sys.modules.items()):
        if name.startswith(PACKAGE + ".") and (path := getattr(module, "__file__", None)):
            linecache.checkcache(path)
            for number, line in enumerate(linecache.getlines(path), 1):
                if quoted.search(line):
                    return path, number, message
    return None
