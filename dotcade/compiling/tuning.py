"""Small edits that suit the way in which a board stores compiled code."""

import ast
import builtins
from collections import Counter

_ONE_BYTE_NAMES = 127


def put_common_names_first(tree: ast.Module) -> None:
    """Code refers to the first names that its file mentions by one byte, and to the rest by two.

    This mentions the commonest on the first line, which does nothing and is freed once it has run.
    """
    counts: Counter[str] = Counter()
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name) | ast.arg(name) | ast.FunctionDef(name):
                counts[name] += 1
            case ast.Name(name) if name.startswith("_number_") or hasattr(builtins, name):
                counts[name] += 1
    names = ", ".join(f"__name__.{name}" for name, _ in counts.most_common(_ONE_BYTE_NAMES))
    tree.body[:0] = ast.parse(f"__name__ or [{names}]").body
