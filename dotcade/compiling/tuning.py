"""Small edits that suit the way in which a board stores compiled code."""

import ast
import builtins
from collections import Counter
from collections.abc import Collection

from dotcade.compiling.program import Program
from dotcade.compiling.walking import walk

_ONE_BYTE_NAMES = 127


def put_common_names_first(tree: ast.Module) -> None:
    """Code refers to the first names that its file mentions by one byte, and to the rest by two.

    This mentions the commonest on the first line, which does nothing and is freed once it has run.
    """
    counts: Counter[str] = Counter()
    for node in walk(tree):
        match node:
            case ast.Attribute(attr=name) | ast.arg(name) | ast.FunctionDef(name):
                counts[name] += 1
            case ast.Name(name) if name.startswith("_number_") or hasattr(builtins, name):
                counts[name] += 1
    # As one chain, since a board needs the whole of a file's top level in one block.
    names = ".".join(name for name, _ in counts.most_common(_ONE_BYTE_NAMES))
    tree.body[:0] = ast.parse(f"__name__ or __name__.{names}").body


def enter_as_names(tree: ast.Module, texts: Collection[str]) -> dict[str, str]:
    """A long string takes no object of its own, if its file's table of names has it too.

    This puts a stand-in there for each of the `texts` that the file has, and gives each one's text.
    """
    found = {node.value for node in walk(tree) if isinstance(node, ast.Constant)}
    stand_ins = {f"_text_{at}": text for at, text in enumerate(sorted(texts)) if text in found}
    if stand_ins:
        last = ast.parse(f"__name__ or __name__.{'.'.join(stand_ins)}").body[0]
        tree.body.append(ast.increment_lineno(last, -1))  # Wherever there is room.
    return stand_ins


def drop_class_labels(program: Program) -> None:
    """Every class begins with two attributes. If nothing reads them, its own take their places."""
    nodes = (node for module in program.modules.values() for node in module.every(ast.Attribute))
    # The firmware's own `getattr` for one has a default, and is meant for makers' classes.
    read = program.keep.union(node.attr for node in nodes)
    labels = [label for label in ("__module__", "__qualname__") if label not in read]
    for module in program.modules.values():
        last_line = 0
        for node in module.tree.body:
            has_room = node.lineno > last_line + 1 and not getattr(node, "decorator_list", None)
            if isinstance(node, ast.ClassDef) and has_room and labels:
                deletion = ast.Delete([ast.Name(label, ast.Del()) for label in labels])
                node.body.insert(0, ast.copy_location(deletion, node))
                node.lineno -= 1  # Into the blank line above, so that the rest keep their lines.
            last_line = node.end_lineno or node.lineno


def packages_asked_for_files(program: Program) -> set[str | None]:
    return {
        program.module_in(program.symbol(name, ast.unparse(node.value)))
        for name, module in program.modules.items()
        for node in module.every(ast.Attribute)
        if node.attr == "__file__"
    }
