"""Finds valid Python that a board cannot compile."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

_UNSUPPORTED = {
    "Match": "`match`; use if and elif",
    "TryStar": "`except*`",
    "TypeAlias": "`type` statements",
    "TypeVar": "type parameters",
    "TemplateStr": "t-strings",
}
_LAYOUT = (tokenize.COMMENT, tokenize.NL, tokenize.INDENT, tokenize.DEDENT)
_STRING_START = re.compile(r"""([a-z]*)['"]""", re.IGNORECASE)


def tokens_of(source: str) -> list[tokenize.TokenInfo]:
    """Those that cost a board memory while it compiles, with an f-string as one."""
    tokens: list[tokenize.TokenInfo] = []
    depth = 0
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        # Python 3.12 began to split f-strings into parts.
        name = tokenize.tok_name[token.type]
        if depth:
            tokens[-1] = tokens[-1]._replace(string=tokens[-1].string + token.string)
        elif token.type not in _LAYOUT:
            tokens.append(token)
        depth += (name == "FSTRING_START") - (name == "FSTRING_END")
    return tokens


def unsupported_syntax(source: str, tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Each line, with what the board lacks there."""
    yield from _in_strings(tokens_of(source))
    for node in ast.walk(tree):
        lacking = _lacking(node, source)
        if lacking:
            yield getattr(node, "lineno", 1), lacking


def _lacking(node: ast.AST, source: str) -> str | None:
    match node:
        case ast.List(elts=items, ctx=ast.Load()) | ast.Tuple(elts=items, ctx=ast.Load()):
            return "`*` inside a list or tuple; join them with +" if _starred(items) else None
        case ast.Set(elts=items) if _starred(items):
            return "`*` inside a set; use set()"
        case ast.Dict(keys=keys) if None in keys:
            return "`**` inside a dict; use update()"
        case ast.FunctionDef(args=arguments) | ast.Lambda(args=arguments) if arguments.posonlyargs:
            return "`/` among parameters"
        case ast.ClassDef(keywords=[_, *_]):
            return "keywords in a class's bases"
        case ast.FormattedValue(value=value) if _holds_f_string(value):
            return "an f-string inside another"
        case ast.FormattedValue(conversion=conversion) if conversion == ord("a"):
            return "`!a` in an f-string"
        case ast.With(items=[*_, ast.withitem(optional_vars=ast.expr() as name)]):
            line, column = name.end_lineno or 1, name.end_col_offset
            rest = "\n".join(source.split("\n")[line - 1 :]).encode()[column:]
            return "brackets round the items of `with`" if re.match(rb"[\s,]*\)", rest) else None
    return _UNSUPPORTED.get(type(node).__name__)


def _starred(items: list[ast.expr]) -> bool:
    return any(isinstance(item, ast.Starred) for item in items)


def _holds_f_string(node: ast.expr) -> bool:
    return any(isinstance(inner, ast.JoinedStr) for inner in ast.walk(node))


def _in_strings(tokens: list[tokenize.TokenInfo]) -> Iterator[tuple[int, str]]:
    after_f_string = False
    for token in tokens:
        start = _STRING_START.match(token.string)
        if not start:
            after_f_string = False
            continue
        prefix, line = start[1].lower(), token.start[0]
        if "f" in prefix and "r" in prefix:
            yield line, "raw f-strings"
        elif "f" in prefix and after_f_string:
            yield line, "f-strings side by side; join them with +"
        elif prefix in ("", "f") and "\\N{" in token.string.replace("\\\\", ""):
            yield line, "`\\N{...}`; write the character itself"
        after_f_string = after_f_string or ("f" in prefix and "{" in token.string)
