"""The checks that only read a program, and so reach the lines that play does not."""

import ast
from collections.abc import Collection, Mapping
from functools import cache
from importlib.util import decode_source

from dotcade import ROOT
from dotcade.checking.finding import Finding
from dotcade.checking.names import MissingNames, defined_names
from dotcade.checking.syntax import tokens_of, unsupported_syntax

# docs/figures.md has the measurements behind this.
MOST_TOKENS = 3000  # A board that is given source holds a whole module's parse tree at once.


def unreadable(modules: Mapping[str, bytes]) -> list[Finding]:
    """What no Python can compile. The other checks need this to be empty."""
    findings = []
    for file, source in modules.items():
        try:
            compile(source, file, "exec", dont_inherit=True)
            decode_source(source)
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            if isinstance(error, UnicodeDecodeError):
                line = source.count(b"\n", 0, error.start) + 1
            if b"\0" in source or "utf-8" in str(error):
                findings.append(Finding(file, line, "this is not UTF-8 text; save it as UTF-8"))
            else:
                findings.append(Finding(file, line, f"{type(error).__name__}: {error.args[0]}"))
    return findings


def unportable(modules: Mapping[str, bytes], importable: Collection[str]) -> list[Finding]:
    """What CircuitPython lacks. `importable` are the packages beyond the standard modules."""
    sources = {file: decode_source(source) for file, source in modules.items()}
    trees = {file: ast.parse(source) for file, source in sources.items()}
    own = firmware_names().union(*map(defined_names, trees.values()))
    findings = []
    for file, tree in trees.items():
        for line, lacking in unsupported_syntax(sources[file], tree):
            findings.append(Finding(file, line, f"a board cannot compile {lacking}"))
        findings += [Finding(file, *fault) for fault in MissingNames(tree, importable, own)]
    return sorted(set(findings))


def oversized(modules: Mapping[str, bytes]) -> list[Finding]:
    """What a board cannot compile for itself. Each is named at the line that passes the limit."""
    findings = []
    for file, source in modules.items():
        tokens = tokens_of(decode_source(source))
        if len(tokens) > MOST_TOKENS:
            message = (
                f"too long to go on a board as source ({len(tokens):,} tokens, of at most "
                f"{MOST_TOKENS:,}); move a part to another file and use `from .other import ...`"
            )
            findings.append(Finding(file, tokens[MOST_TOKENS].start[0], message))
    return findings


@cache
def firmware_names() -> set[str]:
    """Those on the objects that a game is handed."""
    folders = ("", "model", "views", "ui", "memory")
    paths = [path for folder in folders for path in (ROOT / "firmware" / folder).glob("*.py")]
    return {name for path in paths for name in defined_names(ast.parse(path.read_bytes()))}
