"""Gomoku in the Smart Game Format, GM[4]. A file may hold many games, numbered from 1."""

from __future__ import annotations

from dotcade.files.games import replay
from dotcade.files.sgf_syntax import Tree, read_trees, spell_trees
from dotcade.files.stones import (
    Stone,
    board_of,
    cell_of,
    empty_record,
    has_position,
    position_of,
    record_of,
    rule_named,
    rule_of,
    shared_moves,
    stones_in,
)
from dotcade.files.text import LETTERS, FormatError, decode, printable, quote, shaped
from firmware.games.gomoku.rules import FREESTYLE, RENJU, STANDARD, Gomoku
from firmware.model.record import Record
from firmware.model.rules import DRAW, FIRST, SECOND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from dotcade.files.sgf_syntax import Node

_USUAL_SIDE = "15"
_COLOURS = "BW"
_PLAYERS = {"B": "B", "W": "W", "1": "B", "2": "W"}  # Old files number them.
# The Gomocup protocol's numbers, which c-gomoku-cli writes.
_NUMBERED_RULES = {"0": FREESTYLE, "1": STANDARD, "4": RENJU, "8": "caro", "9": "caro"}
# What some programs mark gomoku as, and the size that each means by none. The first is Go.
_MISMARKED = {"1": "19", "5": _USUAL_SIDE}
_LONGEST_TITLE = 60
_RESULTS = {FIRST: b"B+", SECOND: b"W+", DRAW: b"0"}


def parse(data: bytes, number: int = 1) -> Record:
    """The main line of that game."""
    games = read_trees(data)
    if not 0 < number <= len(games):
        raise FormatError(f"it has no game {number}: its last is game {len(games)}")
    game = games[number - 1]
    root = game.sequence[0]
    kind = _text(root, "GM", "1" if _has_odds(root) else "4")
    if kind == "4" or (kind in _MISMARKED and _plainly_gomoku(game, _MISMARKED[kind])):
        return record_in(game)
    sign = f"its GM is {quote(kind)}" if "GM" in root else "it has Go's komi or handicap"
    raise FormatError(f"it holds another game: {sign}; if it is gomoku, mark it GM[4]")


def titles(data: bytes) -> list[str]:
    """Each game's number, with its name or its players if it gives them."""
    found = []
    for number, game in enumerate(read_trees(data), 1):
        name, node, *players = [_text(game.sequence[0], key, "") for key in ("GN", "N", "PB", "PW")]
        name = (name or node or " - ".join([one for one in players if one]))[:_LONGEST_TITLE]
        legible = name and printable(name) and "\ufffd" not in name
        found.append(f"{number}: {name}" if legible else str(number))
    return found


def dump(record: Record) -> bytes:
    return spell_trees([new_tree(record)])


def update(record: Record, old: Record, data: bytes, number: int = 1) -> bytes:
    """Makes the record that game's main line, or else a game in front of it. Nothing is lost."""
    games = read_trees(data)
    if not _branch(games[number - 1], old, record):
        games.insert(number - 1, new_tree(record))
    return spell_trees(games)


def _text(node: Node, key: str, default: str) -> str:
    return " ".join(decode(node[key][0]).replace("\\", "").split()) if key in node else default


def _has_odds(root: Node) -> bool:
    """Whether it gives a komi or a handicap."""
    return bool((_text(root, "KM", "") + _text(root, "HA", "")).strip("0."))


def _plainly_gomoku(game: Tree, usual: str) -> bool:
    """By its rule; by a board of 15 with no komi or handicap; or by ending as a five is made."""
    root = game.sequence[0]
    rules = _text(root, "RU", "").lower()
    by_board = _text(root, "SZ", usual) == "15" and not _has_odds(root)
    if rule_named(rules) or "gomoku" in rules or by_board:
        return True
    try:
        record = record_in(game)
    except FormatError:
        return False
    return bool(record.moves) and replay(record).result in (FIRST, SECOND)


def record_in(game: Tree, in_turns: bool = True) -> Record:
    """Unless it may play them `in_turns`, opening stones are always a position to start from."""
    root = game.sequence[0]
    size = shaped("([0-9]+)(?::([0-9]+))?", _text(root, "SZ", _USUAL_SIDE))
    if not size:
        raise FormatError(f"{quote(_text(root, 'SZ', ''))} is not a size; expected such as SZ[15]")
    width, height = int(size.group(1)), int(size.group(2) or size.group(1))
    rules = _text(root, "RU", "")
    rules = _NUMBERED_RULES.get(rules, rules)
    board = board_of(empty_record(width, height, rule_named(rules) or FREESTYLE))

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
    black, white = opening
    first = moves[0][0] if moves else _PLAYERS.get(to_play[:1].upper())
    turn = _COLOURS.index(first) if first else int(len(black) == len(white) + 1)
    for stone in black + white:
        cell_of(stone, board)
    for name in sorted({stone.name for stone in black} & {stone.name for stone in white}):
        raise FormatError(f"{name} has an opening stone of each side")
    played = _in_turns(board, black, white, turn) if in_turns or not black else None
    position = b"" if played is not None else position_of(turn, black, white)
    played = played or []
    for colour, point in moves:
        if point is None or colour != _COLOURS[turn]:
            fault = "is a pass" if point is None else f"({colour}[{point.name}]) is out of turn"
            raise FormatError(f"move {len(played) + 1} {fault}; each side moves in turn")
        played.append(point)
        turn ^= 1
    return record_of(width, height, played, rules, position)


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


def _in_turns(
    board: Gomoku, black: list[Stone], white: list[Stone], turn: int
) -> list[Stone] | None:
    """Opening stones as moves that leave it this side's turn, if such an order is easy to find."""
    if len(black) - len(white) != turn:
        return None
    left, played = (list(black), list(white)), []
    while stones := left[board.turn]:
        allowed = (stone for stone in stones if board.legal(cell_of(stone, board)))
        if not (stone := next(allowed, None)):
            return None
        stones.remove(stone)
        played.append(stone)
        board.play(cell_of(stone, board))
    return played


def new_tree(record: Record) -> Tree:
    board = board_of(record)
    size = f"{board.width}" if board.width == board.height else f"{board.width}:{board.height}"
    facts = {"FF": "4", "GM": "4", "SZ": size, "RU": rule_of(record)}
    root = {key: [value.encode()] for key, value in facts.items()}
    if has_position(record):
        root["PL"] = [_COLOURS[board.turn].encode()]
        for side, colour in enumerate(_COLOURS):
            if stones := stones_in(record.setup[2:], side):
                root["A" + colour] = [point_name(x, y) for x, y in stones]
    _set_result(root, record)
    return Tree([root] + _nodes(record))


def _nodes(record: Record) -> list[Node]:
    board = board_of(record)
    names = [point_name(move % board.width, move // board.width) for move in record.moves]
    return [{_COLOURS[at % 2]: [name]} for at, name in enumerate(names, board.turn)]


def point_name(x: int, y: int) -> bytes:
    return (LETTERS[x] + LETTERS[y]).encode()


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
    placed = has_position(old)  # Then the opening stones are no moves.
    for tree, at in _main_line(game):
        node = tree.sequence[at]
        for colour in _COLOURS:
            stones += len(node.get(colour, ()))
            for value in node.get("A" + colour, ()):
                stones += 0 if placed else len(list(_points(value)))
        if stones == shared:
            forks.append((tree, at + 1))
    if not forks:  # Opening stones were taken back, or the board is another.
        return False
    tree, cut = forks[-1]
    rest = [Tree(tree.sequence[cut:], tree.children)] if tree.sequence[cut:] else tree.children
    # Where moves were only taken back, a node with none ends the main line.
    end = {"PL": [_COLOURS[replay(new).turn].encode()]} if placed else {}
    tree.sequence, tree.children = tree.sequence[:cut], [Tree(_nodes(new)[shared:] or [end])] + rest
    _set_result(game.sequence[0], new)
    return True
