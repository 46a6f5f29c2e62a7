"""Counts the names that a compiled drive can put in a board's table."""

import ast
import re
from collections.abc import Collection, Iterable, Mapping

from dotcade.checking.circuitpython import METHODS, MODULES
from dotcade.compiling import mpy
from dotcade.compiling.module import Module
from dotcade.compiling.syntax import bound_by

FIRST_STEP = 1270  # The table takes another 8 KB, in one piece, for the name after these.
_SPARE = 40  # For the names of generated functions and the like, and for a host's requests.
_NAMES_OF_A_FILE = 3  # Its path, its module's full name, and the last part of that.
_LOADED_LATER = tuple(f"firmware/{part}/" for part in ("games", "host", "screens", "shell"))
_ALWAYS = re.compile(
    r"firmware/(saves/(parser|records)|screens/(menu|options|pause|play)|settings/choices"
    r"|shell/journey|ui/(latin|pictures))\.mpy"
)
_WORD_OR_PATH = re.compile(r"[\w./]+", re.ASCII)
_STANDARD = frozenset(MODULES).union(*MODULES.values(), *METHODS.values())


def circuitpythons_own(modules: Iterable[Module]) -> set[str]:
    """Names that take no place: the standard ones, and any that the code uses but never gives."""
    used, given = set(), set()
    for module in modules:
        for node in module.nodes:
            match node:
                case ast.Attribute(_, name, ast.Load()) | ast.keyword(str(name)):
                    used.add(name)
                case ast.Import(aliases):
                    used.update(alias.name for alias in aliases if "." not in alias.name)
                case ast.Attribute(_, name) | ast.Constant(str(name)):
                    given.add(name)
            if not isinstance(node, ast.alias):
                given.add(bound_by(node) or "")
    return (used - given) | _STANDARD


def names_met(compiled: Mapping[str, bytes], starters: Iterable[Module]) -> set[str]:
    """Loading a module enters its own names, and those that it is found by."""
    names = set[str]()
    for starter in starters:
        names |= mpy.names_in(mpy.compiled(ast.unparse(starter.tree), starter.path))
        names.update(filter(None, map(bound_by, starter.nodes)))
    for path, code in compiled.items():
        module = path.removesuffix(".mpy").removesuffix("/__init__").replace("/", ".")
        names |= {path, module, module.rpartition(".")[2], *mpy.names_in(code)}
    return names


def names_met_later(compiled: Mapping[str, bytes], names: Collection[str]) -> list[str]:
    """Those of the `names` that a board has yet to meet as it starts.

    First come those that it is sure to meet, which cost nothing, and then the shortest.
    """
    early = (code for path, code in compiled.items() if not path.startswith(_LOADED_LATER))
    later = set(names).difference(*map(mpy.names_in, early))
    sure = names_met({path: code for path, code in compiled.items() if _ALWAYS.match(path)}, ())
    words = {name for name in later if name.isidentifier()}
    words.update(filter(_WORD_OR_PATH.fullmatch, later & sure))
    return sorted(words, key=lambda name: (name not in sure, len(name), name))


def stay_below_step(of_console: Collection[str], of_games: Collection[str]) -> bool:
    games_files = sum(name.endswith(".py") for name in of_games)
    names = {*of_console, *of_games} - _STANDARD
    return len(names) + _NAMES_OF_A_FILE * games_files + _SPARE <= FIRST_STEP
