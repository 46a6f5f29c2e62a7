"""A build of the console, read from TOML and checked. Desktop only."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boards.catalogue import BOARDS, Board
from boards.panels import DISPLAY_KEYS, Panel, Wire, read_panel
from boards.pin_rules import check_pins
from boards.table import ProfileError, Table, suggestion
from hal.buttons import EXTRA, NAMES

__all__ = ["DEFAULT", "Profile", "ProfileError", "load_profile", "names"]

DEFAULT = "pico-hub75"
MAX_BYTES = 64 * 1024
_FOLDER = Path(__file__).parent
_TOP_KEYS = ("base", "boards")
_SECTIONS: dict[str, Sequence[str]] = {"display": DISPLAY_KEYS, "buttons": NAMES, "buzzer": ["pin"]}


@dataclass(frozen=True)
class Profile:
    name: str
    source: str  # What `load_profile` takes to load it again, from any folder.
    boards: tuple[Board, ...]
    panel: Panel
    buttons: tuple[str, ...]  # Pins, in the order of hal.buttons.NAMES.
    buzzer: str

    @property
    def width(self) -> int:
        return self.panel.width

    @property
    def height(self) -> int:
        return self.panel.height

    @property
    def darkest(self) -> int:
        """The lowest channel value that lights an LED."""
        return self.panel.darkest

    @property
    def board(self) -> Board:
        """The slowest board. It sets the pace, so a script takes the same frames on them all."""
        return min(self.boards, key=lambda board: board.chip.speed)

    @property
    def chip(self) -> str:
        return self.board.chip.name

    @property
    def speed(self) -> int:
        return self.board.chip.speed

    def as_lit(self, colour: int) -> int:
        """A 0xRRGGBB drive level as the panel's bit depth shows it."""
        return int.from_bytes(bytes(map(self.panel.as_lit, colour.to_bytes(3))))

    def milliamps(self, pixels: bytes | bytearray, palette: Sequence[int]) -> int:
        """An estimate of the LEDs' current for a frame of palette indices."""
        return self.panel.milliamps(
            sum(
                count * sum(self.as_lit(palette[index]).to_bytes(3))
                for index, count in Counter(pixels).items()
                if index < len(palette)
            )
        )

    def wires(self) -> list[Wire]:
        return [
            *self.panel.wires(),
            *(Wire(f"buttons.{name}", name, pin) for name, pin in zip(NAMES, self.buttons)),
            Wire("buzzer.pin", "+", self.buzzer),
        ]


def names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def load_profile(name_or_path: str | Path) -> Profile:
    """A built-in profile by its name, or a user's own by its path."""
    given = str(name_or_path)
    path = _FOLDER / f"{given}.toml" if given in names() else Path(given)
    if not path.suffix and not path.is_file():
        hint = suggestion(given, names())
        raise ProfileError(f"{given!r} is neither a built-in board nor a .toml file; {hint}")
    source = given if given in names() else str(path.absolute())
    try:
        return _build(path.stem, source, Table(_read(path)))
    except ProfileError as error:
        raise ProfileError(f"{given}: {error}") from None


def _read(path: Path) -> dict[str, Any]:
    """The file's values, laid over those of its `base`."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ProfileError(f"over {MAX_BYTES // 1024} KB, so not a board profile")
        own = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ProfileError(error.strerror or "cannot be read") from None
    except UnicodeDecodeError:
        raise ProfileError("not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        hint = '; put text in "straight quotes", and true or false in lower case'
        hint *= str(error).startswith("Invalid value")
        raise ProfileError(f"not valid TOML: {error}{hint}") from None
    except RecursionError:
        raise ProfileError("nested too deeply to be a board profile") from None
    _check_places(own)
    if "base" not in own:
        return own
    values = _read(_FOLDER / f"{Table(own).choice('base', names())}.toml")
    for key, value in own.items():
        inherited = values.get(key)
        if isinstance(value, dict) and isinstance(inherited, dict):
            # Another kind of display has other keys, so it starts afresh.
            same_kind = value.get("kind") in (None, inherited.get("kind"))
            value = inherited | value if same_kind else value
        values[key] = value
    return values


def _check_places(values: dict[str, Any]) -> None:
    """TOML puts a key in whichever section precedes it, which is easily overlooked."""
    sections = {f"{name}.": values[name] for name in _SECTIONS if type(values.get(name)) is dict}
    for prefix, keys in {"": values, **sections}.items():
        for key in keys:
            homes = [name for name, known in _SECTIONS.items() if key in known]
            if prefix and key in _TOP_KEYS:
                raise ProfileError(f"{prefix}{key}: belongs above the first [section]")
            if homes and prefix.rstrip(".") not in homes:
                raise ProfileError(f"{prefix}{key}: belongs under [{'] or ['.join(homes)}]")


def _build(name: str, source: str, table: Table) -> Profile:
    table.allow((*_TOP_KEYS, *_SECTIONS))
    if "boards" not in table:
        raise table.error("boards", f'missing; give it, or begin with base = "{DEFAULT}"')
    ids = table.texts("boards")
    for board_id in ids:
        if board_id not in BOARDS:  # The nearest id would be another board, so none is suggested.
            raise table.error("boards", f"no board {board_id!r}; choose from {', '.join(BOARDS)}")
    buttons, buzzer = table.table("buttons"), table.table("buzzer")
    buttons.allow(_SECTIONS["buttons"])
    buzzer.allow(_SECTIONS["buzzer"])
    fitted = NAMES if NAMES[EXTRA] in buttons else NAMES[:EXTRA]
    profile = Profile(
        name,
        source,
        tuple(BOARDS[board_id] for board_id in ids),
        read_panel(table.table("display")),
        tuple(buttons.get(button, str) for button in fitted),
        buzzer.get("pin", str),
    )
    for board in profile.boards:
        check_pins(board, profile.panel, profile.wires())
    return profile
