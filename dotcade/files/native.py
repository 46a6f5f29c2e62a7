"""The .dotcade format: any game, as lines of a key and its value, between a header and `end`."""

from __future__ import annotations

from binascii import a2b_base64, b2a_base64
from collections import OrderedDict, namedtuple

from dotcade.files.games import GAMES, RULES, cell_names, play_checked, start_of
from dotcade.files.setups import parts_of
from dotcade.files.stones import has_position
from dotcade.files.text import (
    LETTERS,
    FormatError,
    numbered_lines,
    printable,
    quote,
    raw_lines,
    shaped,
)
from firmware.game import RefusedError
from firmware.memory.pieces import Bytes
from firmware.model.options import check
from firmware.model.record import (
    COMPUTER,
    FRIEND,
    LEVELS,
    MODES,
    NORMAL,
    SOLO,
    Record,
    spell_options,
)

VERSION = 3  # A file is written as the earliest version that can hold it.
LONGEST_NAME = 16
LARGEST_NUMBER = 0xFFFF  # Of a move, and of the bytes in a setup.

_SIDES = ("first", "second")
_ANSWERS = ("no", "yes")
_MOVES_A_LINE = 10
_SNAPSHOT_BYTES_A_LINE = 57
_BASE64 = set(LETTERS.upper() + LETTERS + "0123456789+/")
_LONGEST_WORD = 32  # Of a level, or an option's name or value.

_Value = namedtuple("_Value", ("text", "line"))


def parse(data: bytes) -> Record:
    fields, moves, snapshot = _split(data)
    if "game" not in fields:
        raise FormatError("no line names the game; add one such as 'game gomoku'")
    game, line = fields.pop("game")
    game = game.lower() if game.lower() in RULES else game
    if not 0 < len(game) <= LONGEST_NAME or not printable(game):
        raise FormatError(f"a game's name has 1 to {LONGEST_NAME} characters", line)
    modes = (COMPUTER, FRIEND) if game in ("four", "gomoku") else MODES
    record = Record(
        game,
        mode=_choice(fields, "mode", modes, SOLO if "fleet" in fields else FRIEND),
        level=_level(fields, game),
        side=_SIDES.index(_choice(fields, "side", _SIDES, "first")),
        assisted=_choice(fields, "assisted", _ANSWERS, "no") == "yes",
    )
    options = fields.pop("options", _Value("", 0))
    if game not in RULES:
        _read_snapshot(record, snapshot, fields.pop("skipped", _Value("0", 0)))
        record.check = _check(fields.pop("check", None))
    elif snapshot:
        raise FormatError(f"{game} has no snapshot; give all its moves", snapshot[0].line)
    record.setup = _setup(fields, record)
    record.options = _options(options, record)
    if game in RULES:
        _play_cells(record, moves, fields.get("position", _Value("", 0)).line)
    else:
        record.moves = [_numbered_move(*move) for move in moves]
    return record


def dump(record: Record) -> bytes:
    plain = not record.options and record.snapshot is None and record.level in LEVELS
    version = VERSION if record.check is not None or has_position(record) else 1 if plain else 2
    lines = [f"dotcade {version}", f"game {record.game}", f"mode {record.mode}"]
    lines += [f"level {record.level}", f"side {_SIDES[record.side]}"]
    lines.append(f"assisted {_ANSWERS[record.assisted]}")
    if record.options:
        lines.append(f"options {spell_options(record.options)}")
    setup = bytes(record.setup)
    for part in parts_of(record.game, record.mode):
        size = part.size or len(setup)
        if setup[:size]:
            lines.append(f"{part.key} {part.spell(setup[:size])}")
        setup = setup[size:]
    if record.snapshot is not None:
        lines.append(f"skipped {record.skipped}")
        held = record.snapshot.read()
        for start in range(0, len(held) or 1, _SNAPSHOT_BYTES_A_LINE):
            piece = b2a_base64(held[start : start + _SNAPSHOT_BYTES_A_LINE])
            lines.append(f"snapshot {piece.decode()}".strip())
    if record.check is not None:
        lines.append(f"check {record.check}")
    names = cell_names(start_of(record)) if record.game in RULES else None
    moves = [names[move] if names else str(move) for move in record.moves]
    for start in range(0, len(moves), _MOVES_A_LINE):
        lines.append("moves " + " ".join(moves[start : start + _MOVES_A_LINE]))
    return "\n".join(lines + ["end", ""]).encode()


def update(record: Record, old: Record, data: bytes) -> bytes:
    """Keeps the comments, under the first line."""
    lines = raw_lines(dump(record))
    lines[1:1] = [line for line in raw_lines(data) if line.strip().startswith(b"#")]
    return b"\n".join(lines + [b""])


def _split(data: bytes) -> tuple[dict[str, _Value], list[_Value], list[_Value]]:
    """The fields by key, each word of the `moves` lines, and the `snapshot` lines."""
    lines = [(number, line) for number, line in numbered_lines(data) if line[0] != "#"]
    (number, line), *lines = lines or [(1, "")]
    header = shaped(r"dotcade ([1-9]\d*)", line.lower())
    if not header:
        raise FormatError("not a .dotcade file in UTF-8; expected 'dotcade 1'", number)
    if int(header.group(1)) > VERSION:
        raise FormatError("written by a newer Dotcade; update this one to open it", number)
    end = ([line.lower() for _, line in lines] + ["end"]).index("end")
    if end == len(lines):
        raise FormatError("the file is cut short: 'end' is missing", lines[-1][0] if lines else 1)
    if lines[end + 1 :]:
        raise FormatError("there is more after 'end'; a file holds one game", lines[end + 1][0])

    fields: dict[str, _Value] = OrderedDict()
    moves: list[_Value] = []
    snapshot: list[_Value] = []
    for number, line in lines[:end]:
        word, _, value = line.partition(" ")
        key = word.lower()
        if key == "moves":
            moves += [_Value(move, number) for move in value.replace(",", " ").split()]
        elif key == "snapshot":
            snapshot.append(_Value(value, number))
        elif key in fields:
            raise FormatError(f"{quote(key)} is already given on line {fields[key].line}", number)
        else:
            fields[key] = _Value(value, number)
    return fields, moves, snapshot


def _choice(fields: dict[str, _Value], key: str, choices: tuple[str, ...], default: str) -> str:
    text, line = fields.pop(key, (default, 0))
    if text.lower() not in choices:
        raise FormatError(f"{key} is {' or '.join(choices)}, not {quote(text)}", line)
    return text.lower()


def _level(fields: dict[str, _Value], game: str) -> str:
    """Your own game may have levels of any name, which the console checks."""
    if game in RULES:
        return _choice(fields, "level", tuple(GAMES[game].levels), NORMAL)
    text, line = fields.pop("level", (NORMAL, 0))
    if not _is_word(text):
        raise FormatError(f"a level is one short word, not {quote(text)}", line)
    return text.lower() if text.lower() in LEVELS else text


def _is_word(text: str) -> bool:
    return len(text) <= _LONGEST_WORD and printable(text) and bool(shaped("[^ =;]+", text))


def _options(given: _Value, record: Record) -> dict[str, str]:
    text, line = given
    options = {}
    words = " ".join(text.replace(",", " ").split()).replace(" =", "=").replace("= ", "=")
    for word in words.split():
        name, _, value = (word.lower() if record.game in RULES else word).partition("=")
        if not (_is_word(name) and _is_word(value)) or name in options:
            cause = f"{quote(word)} is not an option; give each once, as NAME=VALUE"
            raise FormatError(cause, line)
        options[name] = value
    if record.game not in RULES:
        return options
    game = GAMES[record.game]
    defaults = {option.name: option.default for option in game.options if not option.setup}
    for name in sorted(set(options) - set(defaults)):
        known = " and ".join(sorted(defaults)) or "none"
        raise FormatError(f"unknown option {quote(name)}; {record.game} has {known}", line)
    try:
        check(game, record.game, options)
    except RefusedError as error:
        raise FormatError(str(error), line) from None
    if record.setup and "size" in options and set(record.setup[:2]) != {int(options["size"])}:
        raise FormatError("the option size differs from the line 'size'; keep one", line)
    return {name: value for name, value in options.items() if value != defaults[name]}


def _read_snapshot(record: Record, pieces: list[_Value], skipped: _Value) -> None:
    """Only the game's own rules can judge the bytes."""
    if not shaped("[0-9]+", skipped.text) or int(skipped.text) >> 32:
        raise FormatError(f"skipped is a number of moves, not {quote(skipped.text)}", skipped.line)
    record.skipped = int(skipped.text)
    if record.skipped and not pieces:
        raise FormatError("moves are skipped, but the line 'snapshot' is missing", skipped.line)
    if pieces:
        text = "".join([piece.text for piece in pieces])
        if len(text) % 4 or "===" in text or set(text.rstrip("=")) - _BASE64:
            raise FormatError("the snapshot is not Base64", pieces[0].line)
        record.snapshot = Bytes(a2b_base64(text.encode()))


def _check(given: _Value | None) -> int | None:
    if given and (not shaped("[0-9]+", given.text) or int(given.text) >> 24):
        raise FormatError(f"{quote(given.text)} is not a check; leave the line out", given.line)
    return int(given.text) if given else None


def _setup(fields: dict[str, _Value], record: Record) -> bytes:
    """From the last fields that are left."""
    parts = parts_of(record.game, record.mode)
    keys = [part.key for part in parts]
    for key, value in fields.items():
        if key not in keys:
            known = ", ".join(["game, mode, level, side, assisted, options"] + keys + ["moves"])
            raise FormatError(f"unknown key {quote(key)}; this game has {known}", value.line)
    setup = b""
    for part in parts:
        if part.key in fields:
            text, line = fields[part.key]
            try:
                setup += part.parse(text)
            except ValueError as error:
                raise FormatError(str(error), line) from None
            if len(setup) > LARGEST_NUMBER:
                raise FormatError(f"a setup has at most {LARGEST_NUMBER} bytes", line)
        elif part.size and (fields or record.game != "gomoku"):  # A position needs its size.
            raise FormatError(f"the line '{part.key}' is missing")
    return setup


def _play_cells(record: Record, moves: list[_Value], position_line: int) -> None:
    try:
        position = start_of(record)
    except ValueError as error:
        raise FormatError(str(error), position_line) from None
    names = cell_names(position)
    for text, line in moves:
        if text.upper() not in names:
            raise FormatError(f"{quote(text)} is not a cell from A1 to {names[-1]}", line)
        play_checked(position, record, names.index(text.upper()), text, line)


def _numbered_move(text: str, line: int) -> int:
    if not shaped(r"\d+", text) or int(text) > LARGEST_NUMBER:
        cause = f"outside {', '.join(sorted(RULES))}, moves are numbers from 0 to {LARGEST_NUMBER}"
        raise FormatError(f"{quote(text)} is not a move: {cause}", line)
    return int(text)
