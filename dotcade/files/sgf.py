"""Gomoku in the Smart Game Format, GM[4]."""

from __future__ import annotations

from dotcade.files.games import replay
from dotcade.files.sgf_syntax import Tree, read_trees, spell_trees
from dotcade.files.stones import (
    Stone,
    board_of,
    empty_record,
    record_of,
    rule_named,
    rule_of,
    shared_moves,
)
from dotcade.files.text import LETTERS, FormatError, decode, quote, shaped
from firmware.games.gomoku.rules import FREESTYLE, RENJU, STANDARD
from firmware.model.record import Record
from firmware.model.rules import DRAW, FIRST, SECOND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from dotcade.files.sgf_syntax import Node

_USUAL_SIDE = "15"
_COLOURS = "BW"
# The Gomocup protocol's numbers, which c-gomoku-cli writes.
_NUMBERED_RULES = {"0": FREESTYLE, "1": STANDARD, "4": RENJU, "8": "caro", "9": "caro"}
_RESULTS = {FIRST: b"B+", SECOND: b"W+", DRAW: b"0"}


def parse(data: bytes) -> Record:
    """The main line of the file's first game."""
    return _record(read_trees(data)[0])


def dump(record: Record) -> bytes:
    return spell_trees([_new_tree(record)])


def update(record: Record, old: Record, data: bytes) -> bytes:
    """Makes the record the main line, or else the first game. Nothing is lost."""
    games = read_trees(data)
    if not _branch(games[0], old, record):
        games.insert(0, _new_tree(record))
    return spell_trees(games)


def _text(node: Node, key: str, default: str) -> str:
    return " ".join(decode(node[key][0]).replace("\\", "").split()) if key in node else default


def _record(game: Tree) -> Record:
    root = game.sequence[0]
    if (kind := _text(root, "GM", "4")) != "4":
        raise FormatError(f"it holds another game: its GM is {quote(kind)}, and gomoku's is 4")
    size = shaped("([0-9]+)(?::([0-9]+))?", _text(root, "SZ", _USUAL_SIDE))
    if not size:
        raise FormatError(f"{quote(_text(root, 'SZ', ''))} is not a size; expected such as SZ[15]")
    width, height = int(size.group(1)), int(size.group(2) or size.group(1))
    rules = _text(root, "RU", "")
    rules = _NUMBERED_RULES.get(rules, rules)
    empty = empty_record(width, height, rule_named(rules) or FREESTYLE)

    opening: tuple[list[Stone], list[Stone]] = [], []
    moves: list[tuple[str, Stone | None]] = []
    to_play = ""
    for tree, at in _main_line(game):
        node = tree.sequence[at]
        to_play = _text(node, "PL", to_play)
        if "AE" in node or (moves and ("AB" in node or "AW" in node)):
            raise FormatError("stones are set or removed in mid-game, which Dotcade cannot replay")
        for stones, colour in zip(opening, _COLOURS):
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
    if not shaped("[a-z][a-z]", name):
        raise FormatError(f"{quote(name)} is not a point; expected two small letters, such as hh")
    return Stone(LETTERS.index(name[0]), LETTERS.index(name[1]), name)


def _points(value: bytes) -> Iterator[Stone]:
    """One point, or a rectangle by two of its corners."""
    first, _, last = value.partition(b":")
    one, other = _point(first), _point(last or first)
    for y in range(min(one.y, other.y), max(one.y, other.y) + 1):
        for x in range(min(one.x, other.x), max(one.x, other.x) + 1):
            yield Stone(x, y, LETTERS[x] + LETTERS[y])


def _in_turns(empty: Record, black: list[Stone], white: list[Stone]) -> list[Stone]:
    """Opening stones as moves. They have no order, so one is found that renju allows."""
    if len(black) - len(white) not in (0, 1):
        counts = f"{len(black)} black and {len(white)} white opening stones"
        raise FormatError(f"{counts} cannot have been played in turn")
    board, left, played = board_of(empty), list(black), []
    for turn in range(len(black)):
        allowed = (stone for stone in left if board.legal(stone.y * board.width + stone.x))
        played.append(next(allowed, left[0]))
        left.remove(played[-1])
        played += white[turn : turn + 1]
        for stone in played[len(board.moves) :]:
            if board.legal(cell := stone.y * board.width + stone.x):
                board.play(cell)
    return played


def _new_tree(record: Record) -> Tree:
    board = board_of(record)
    size = f"{board.width}" if board.width == board.height else f"{board.width}:{board.height}"
    facts = {"FF": "4", "GM": "4", "SZ": size, "RU": rule_of(record)}
    root = {key: [value.encode()] for key, value in facts.items()}
    _set_result(root, record)
    return Tree([root] + _nodes(record))


def _nodes(record: Record) -> list[Node]:
    width = board_of(record).width
    names = [LETTERS[move % width] + LETTERS[move // width] for move in record.moves]
    return [{_COLOURS[at % 2]: [name.encode()]} for at, name in enumerate(names)]


def _set_result(root: Node, record: Record) -> None:
    root.pop("RE", None)
    if result := replay(record).result:
        root["RE"] = [_RESULTS[result]]


def _main_line(game: Tree) -> Iterator[tuple[Tree, int]]:
    """Each node, as its tree and its place in that."""
    line = [game]
    while line:
        for at in range(len(line[0].sequence)):
            yield line[0], at
        line = line[0].children


def _branch(game: Tree, old: Record, new: Record) -> bool:
    """Make the new moves the first variation where they leave the old, if there is such a node."""
    shared, stones, forks = shared_moves(old, new), 0, []
    for tree, at in _main_line(game):
        node = tree.sequence[at]
        for colour in _COLOURS:
            stones += len(node.get(colour, ()))
            stones += sum([len(list(_points(value))) for value in node.get("A" + colour, ())])
        if stones == shared:
            forks.append((tree, at + 1))
    if not forks:  # Opening stones were taken back, or the board is another.
        return False
    tree, cut = forks[-1]
    rest = [Tree(tree.sequence[cut:], tree.children)] if tree.sequence[cut:] else tree.children
    # An empty node ends the main line where moves were only taken back.
    tree.sequence, tree.children = tree.sequence[:cut], [Tree(_nodes(new)[shared:] or [{}])] + rest
    _set_result(game.sequence[0], new)
    return True
