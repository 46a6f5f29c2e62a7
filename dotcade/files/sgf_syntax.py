"""The Smart Game Format's trees. Values stay as the file's own bytes, in whatever encoding."""

from __future__ import annotations

import re

from dotcade.files.text import LETTERS, FormatError, decode, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    Node = dict[str, list[bytes]]

# The grammar: what may come after each mark. "A" stands for any letter of a property's name.
_FOLLOWERS = {"(": ";", ";": "A;()", "A": "A[", "[": "A[;()", ")": "()"}
# In these, a character's second byte can look like a bracket. Shift JIS has lone high bytes too.
_TWO_BYTE_ENCODING = rb"ca ?\[(?:(shift.?jis|sjis|cp932)|gbk|gb18030|big5|cp936|cp950)"
_LINE = 79


class Tree:
    def __init__(self, sequence: list[Node], children: list[Tree] | None = None) -> None:
        self.sequence = sequence
        self.children = children or []


def read_trees(data: bytes) -> list[Tree]:
    """Text before, between and after the games is passed over."""
    marks = _marks(data)
    games: list[Tree] = []
    inside: list[Tree] = []
    key, last, at = "", "", 0
    while at < len(marks):
        letter, at = chr(marks[at]), at + 1
        mark = "A" if letter.lower() in LETTERS else letter
        if mark in " \t\r\n\f\v":
            continue
        if not inside:
            if last + mark == "(;":
                inside.append(Tree([{}]))
                games.append(inside[0])
        elif mark not in _FOLLOWERS[last]:
            line = data[:at].count(b"\n") + 1
            raise FormatError(f"the file is cut short or damaged: {quote(letter)} on line {line}")
        elif mark == "A":  # Old files spell AB as AddBlack.
            key = (key[-64:] if last == "A" else "") + letter * letter.isupper()
        elif mark == "[":
            start, at = at, marks.find(b"]", at) + 1 or len(marks)
            inside[-1].sequence[-1].setdefault(key, []).append(data[start : at - 1])
        elif mark == ";":
            inside[-1].sequence.append({})
        elif mark == "(":
            inside[-1].children.append(Tree([]))
            inside.append(inside[-1].children[-1])
        else:
            inside.pop()
        last = mark
    if inside:
        raise FormatError("the file is cut short: it ends in the middle of a game")
    if not games:
        raise FormatError("not an .sgf record in UTF-8; expected such as '(;GM[4]'")
    return games


def spell_trees(games: list[Tree]) -> bytes:
    lines, waiting = [b""], games[::-1]
    end = Tree([])
    while waiting:
        tree = waiting.pop()
        words = [b")" if tree is end else b"("]
        for node in tree.sequence:
            keys = sorted(node, key=lambda key: (key not in ("FF", "B", "W"), key))
            words += [b";"] + [key.encode() + b"[" + b"][".join(node[key]) + b"]" for key in keys]
        waiting += [] if tree is end else [end] + tree.children[::-1]
        for word in words:
            if len(lines[-1]) + len(word) > _LINE:
                lines.append(b"")
            lines[-1] += word
    return b"\n".join(lines + [b""])


def _marks(data: bytes) -> bytes:
    """The same, but with a filler for each bracket that is escaped, or is half of a character."""
    named = re.search(_TWO_BYTE_ENCODING, data.lower())
    if named and "\ufffd" in decode(data):
        marks = bytearray(data)
        for at in range(len(marks) - 1):
            if marks[at] > 0x80 and not (named.group(1) and 0xA0 <= marks[at] < 0xE0):
                marks[at + 1] = ord("_")
        data = bytes(marks)
    return data.replace(b"\\\\", b"__").replace(b"\\]", b"__")
