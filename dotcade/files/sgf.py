"""Gomoku in the Smart Game Format, GM[4]. sgfmill reads and writes the syntax."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from string import ascii_lowercase
from typing import Any

from sgfmill import sgf_grammar

from dotcade.files.games import replay
from dotcade.files.stones import Stone, board_of, empty_record, record_of, rule_named
from dotcade.files.text import FormatError, decode, quote
from firmware.games.gomoku.rules import FREESTYLE, RENJU, STANDARD
from firmware.model.record import Record
from firmware.model.rules import DRAW, FIRST, SECOND

Node = dict[str, list[bytes]]
Tree = Any  # sgfmill's Coarse_game_tree: a `sequence` of nodes, and then its `children`.

_USUAL_SIDE = "15"
_COLOURS = "BW"
# The Gomocup protocol's numbers, which c-gomoku-cli writes.
_NUMBERED_RULES = {"0": FREESTYLE, "1": STANDARD, "4": RENJU, "8": "caro", "9": "caro"}
_RESULTS = {FIRST: b"B+", SECOND: b"W+", DRAW: b"0"}


def parse(data: bytes) -> Record:
    """The main line of the file's first game."""
    return _record(_games(data)[0])


def dump(record: Record) -> bytes:
    return bytes(sgf_grammar.serialise_game_tree(_new_tree(record)))


def update(record: Record, data: bytes) -> bytes:
    """The file that the game was opened from, with the record as its main line. Nothing is lost."""
    games = _games(data)
    old = _record(games[0])
    if list(old.moves) != list(record.moves) and not _branch(games[0], old, record):
        games.insert(0, _new_tree(record))
    for game in games:
        if "CA" in game.sequence[0]:
            game.sequence[0]["CA"] = [b"UTF-8"]
    return b"".join(map(sgf_grammar.serialise_game_tree, games))


def _games(data: bytes) -> list[Tree]:
    # In some encodings, half of a character can look like the bracket that ends a comment.
    if named := re.search(rb"\bCA\s*\[([\w-]{1,40})\]", data):
        with suppress(LookupError, UnicodeError):
            data = data.decode(named[1].decode()).encode()
    try:
        return list(sgf_grammar.parse_sgf_collection(data))
    except ValueError as error:
        if "no SGF" in str(error):
            raise FormatError("not an .sgf record in UTF-8; expected such as '(;GM[4]'") from error
        cause = str(error).rpartition(": ")[2]
        raise FormatError(f"the file is cut short or damaged: {cause}") from error


def _text(node: Node, key: str, default: str) -> str:
    return decode(sgf_grammar.simpletext_value(node[key][0])).strip() if key in node else default


def _record(game: Tree) -> Record:
    root = game.sequence[0]
    if (kind := _text(root, "GM", "4")) != "4":
        raise FormatError(f"it holds another game: its GM is {quote(kind)}, and gomoku's is 4")
    size = re.fullmatch(r"([0-9]{1,3})(?::([0-9]{1,3}))?", _text(root, "SZ", _USUAL_SIDE))
    if not size:
        raise FormatError(f"{quote(_text(root, 'SZ', ''))} is not a size; expected such as SZ[15]")
    width, height = int(size[1]), int(size[2] or size[1])
    rules = _text(root, "RU", "")
    rules = _NUMBERED_RULES.get(rules, rules)
    empty = empty_record(width, height, rule_named(rules) or FREESTYLE)

    opening: tuple[list[Stone], list[Stone]] = [], []
    moves: list[tuple[str, Stone | None]] = []
    to_play = ""
    for node in sgf_grammar.main_sequence_iter(game):
        to_play = _text(node, "PL", to_play)
        if "AE" in node or (moves and ("AB" in node or "AW" in node)):
            raise FormatError("stones are set or removed in mid-game, which Dotcade cannot replay")
        for stones, colour in zip(opening, _COLOURS, strict=True):
            for value in node.get("A" + colour, ()):
                stones += _points(value)
                if len(stones) > width * height:
                    raise FormatError("there are more opening stones than points")
            for value in node.get(colour, ()):
                passed = not value.strip() or (value == b"tt" and max(width, height) < 20)
                moves.append((colour, None if passed else _point(value)))
    while moves and moves[-1][1] is None:
        moves.pop()
    played = _in_turns(empty, *opening)
    if not moves and to_play == _COLOURS[1 - len(played) % 2]:
        raise FormatError(f"PL[{to_play}] is out of turn; B moves first, then each in turn")
    for colour, stone in moves:
        if stone is None or colour != _COLOURS[len(played) % 2]:
            fault = "is a pass" if stone is None else f"({colour}[{stone.name}]) is out of turn"
            raise FormatError(f"move {len(played) + 1} {fault}; B moves first, then each in turn")
        played.append(stone)
    return record_of(width, height, played, rules)


def _point(value: bytes) -> Stone:
    name = decode(value).strip()
    if not re.fullmatch("[a-z]{2}", name):
        raise FormatError(f"{quote(name)} is not a point; expected two small letters, such as hh")
    return Stone(ascii_lowercase.index(name[0]), ascii_lowercase.index(name[1]), name)


def _points(value: bytes) -> Iterator[Stone]:
    """One point, or a rectangle by two of its corners."""
    first, _, last = value.partition(b":")
    one, other = _point(first), _point(last or first)
    for y in range(min(one.y, other.y), max(one.y, other.y) + 1):
        for x in range(min(one.x, other.x), max(one.x, other.x) + 1):
            yield Stone(x, y, ascii_lowercase[x] + ascii_lowercase[y])


def _in_turns(empty: Record, black: list[Stone], white: list[Stone]) -> list[Stone]:
    """Opening stones as moves. They have no order, so one is found that renju allows."""
    if len(black) - len(white) not in (0, 1):
        counts = f"{len(black)} black and {len(white)} white opening stones"
        raise FormatError(f"{counts} cannot have been played in turn")
    board, left, played = board_of(empty), list(black), []
    for _, answer in zip_longest(black, white):
        allowed = (stone for stone in left if board.legal(stone.y * board.width + stone.x))
        played.append(next(allowed, left[0]))
        left.remove(played[-1])
        played += [answer] if answer else []
        for stone in played[len(board.moves) :]:
            if board.legal(cell := stone.y * board.width + stone.x):
                board.play(cell)
    return played


def _new_tree(record: Record) -> Tree:
    board = board_of(record)
    size = f"{board.width}" if board.width == board.height else f"{board.width}:{board.height}"
    facts = {"FF": "4", "GM": "4", "SZ": size, "RU": board.rule.title()}
    root = {key: [value.encode()] for key, value in facts.items()}
    _set_result(root, record)
    return _tree([root, *_nodes(record)])


def _tree(sequence: list[Node], children: list[Tree] | None = None) -> Tree:
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence, tree.children = sequence, children or []
    return tree


def _nodes(record: Record) -> list[Node]:
    width = board_of(record).width
    names = [
        ascii_lowercase[move % width] + ascii_lowercase[move // width] for move in record.moves
    ]
    return [{_COLOURS[at % 2]: [name.encode()]} for at, name in enumerate(names)]


def _set_result(root: Node, record: Record) -> None:
    root.pop("RE", None)
    if result := replay(record).result:
        root["RE"] = [_RESULTS[result]]


def _main_line(game: Tree) -> Iterator[tuple[Tree, int, int]]:
    """Each node as its tree, its place in that, and the number of stones once it is played."""
    stones, line = 0, [game]
    while line:
        tree = line[0]
        for at, node in enumerate(tree.sequence):
            for colour in _COLOURS:
                stones += len(node.get(colour, ()))
                stones += sum(len(list(_points(value))) for value in node.get("A" + colour, ()))
            yield tree, at, stones
        line = tree.children


def _branch(game: Tree, old: Record, new: Record) -> bool:
    """Make the new moves the first variation where they leave the old, if there is such a node."""
    pairs = enumerate(zip_longest(old.moves, new.moves))
    shared = next(at for at, (was, now) in pairs if was != now)
    forks = [(tree, at + 1) for tree, at, stones in _main_line(game) if stones == shared]
    if not forks:  # Opening stones were taken back.
        return False
    tree, cut = forks[-1]
    rest = [_tree(tree.sequence[cut:], tree.children)] if tree.sequence[cut:] else tree.children
    # An empty node ends the main line where moves were only taken back.
    tree.sequence, tree.children = tree.sequence[:cut], [_tree(_nodes(new)[shared:] or [{}]), *rest]
    _set_result(game.sequence[0], new)
    return True
