"""A profile's TOML, laid over that of its base. Desktop only."""

from pathlib import Path
from typing import Any

from boards.kinds import section_keys, sections
from boards.limited import LimitError, parse_toml
from boards.lineup import SECTION, Lineup
from boards.table import ProfileError, Table
from hal.buttons import NAMES

FOLDER = Path(__file__).parent
MAX_BYTES = 64 * 1024
_TOP_KEYS = ("base", "boards", "chip")


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def read_profile(path: Path) -> dict[str, Any]:
    own = _read(path)
    _check_places(own)
    values = {}
    if "base" in own:
        values = read_profile(FOLDER / f"{Table(own).choice('base', names())}.toml")
    if "inputs" in own and "buttons" not in own:  # The list is then all that there is.
        values.pop("buttons", None)
    for key, value in own.items():
        inherited = values.get(key)
        if isinstance(value, dict) and isinstance(inherited, dict):
            # Another kind of part has other keys, so it starts afresh.
            same_kind = value.get("kind") in (None, inherited.get("kind"))
            value = inherited | value if same_kind else value
        values[key] = value
    return {key: value for key, value in values.items() if value is not False}


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ProfileError(f"over {MAX_BYTES // 1024} KB, so not a board profile")
        return parse_toml(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ProfileError(error.strerror or "cannot be read") from None
    except UnicodeDecodeError:
        raise ProfileError("not UTF-8 text; save it as UTF-8") from None
    except LimitError as error:
        raise ProfileError(str(error)) from None
    except ValueError as error:
        hint = '; put text in "straight quotes", and true or false in lower case'
        hint *= str(error).startswith("Invalid value")
        raise ProfileError(f"not valid TOML: {error}{hint}") from None


def _check_places(values: dict[str, Any]) -> None:
    """TOML puts a key in whichever section precedes it, which is easily overlooked."""
    known = {name: section_keys(name) for name in sections()} | {"buttons": list(NAMES)}
    known[SECTION] = list(Lineup._fields)
    tables = [("", values)] + [
        (name, table)
        for name, value in values.items()
        for table in (value if isinstance(value, list) else [value])
        if name in known and isinstance(table, dict)
    ]
    for section, keys in tables:
        for key in keys:
            full = f"{section}.{key}".lstrip(".")
            if section and (key in _TOP_KEYS or key in known):
                raise ProfileError(f"{full}: belongs above the first [section]")
            homes = [name for name in known if key in known[name]]
            if homes and section not in homes:
                headings = (f"[[{name}]]" if name == "inputs" else f"[{name}]" for name in homes)
                raise ProfileError(f"{full}: belongs under {' or '.join(sorted(headings)[::-1])}")
    Table(values).allow((*_TOP_KEYS, *known))
