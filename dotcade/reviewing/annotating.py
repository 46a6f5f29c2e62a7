"""A review as an SGF record: a comment on each move that mattered, and its lines as variations."""

from collections.abc import Sequence

from dotcade.files import sgf
from dotcade.files.sgf_syntax import Tree, spell_trees
from dotcade.files.stones import board_of
from dotcade.reviewing.words import in_order, kind_of, verdict
from firmware.games.rows_review import MISTAKE, Review
from firmware.model.record import Record

Node = dict[str, list[bytes]]
_PLAY = ("AB", "AW", "AE", "B", "W", "PL")


def annotated(record: Record, review: Review, facts: Node) -> bytes:
    """`facts` are those of the record that it was read from, such as the players' names."""
    root, *nodes = sgf.new_tree(record).sequence
    path = [Tree([{key: facts[key] for key in facts if key not in _PLAY} | root])]
    for node in [*nodes, {}]:  # The empty one keeps a variation from becoming the game's end.
        path.append(Tree([node]))
        path[-2].children.append(path[-1])
    width = board_of(record).width
    for finding in in_order(review):
        before, node = list(record.moves)[: finding.at], nodes[finding.at]
        comment = (
            f"{kind_of(finding).capitalize()}. {verdict(record, review, finding, 'A')}".encode()
        )
        node["C"] = [b"\n".join([*node.get("C", ()), comment])]
        node["BM"] = [b"1" if finding.kind == MISTAKE else b"2"]
        node["LB"] = [sgf.point_name(finding.better % width, finding.better // width) + b":A"]
        for line in (finding.line or (), [finding.better]):
            moves = sgf.new_tree(record.copy([*before, *line])).sequence[1 + finding.at :]
            _graft(path[finding.at], moves)
    if len(path[-2].children) == 1:
        path[-2].children = []
    return spell_trees([_joined(path[0])])


def _graft(tree: Tree, moves: Sequence[Node]) -> None:
    """Each tree has one node. The line branches off where it leaves those that are there."""
    for move in moves:
        same = [child for child in tree.children if move.items() <= child.sequence[0].items()]
        if not same:
            same = [Tree([move])]
            tree.children += same
        tree = same[0]


def _joined(root: Tree) -> Tree:
    """With each run of nodes that does not branch as one sequence."""
    waiting = [root]
    while waiting:
        tree = waiting.pop()
        while len(tree.children) == 1:
            tree.sequence += tree.children[0].sequence
            tree.children = tree.children[0].children
        waiting += tree.children
    return root
