"""One file for each kind of part. A file that is put here is found by itself. Desktop only."""

import importlib
import pkgutil
from functools import cache

from boards.parts.part import Part
from boards.table import Table


@cache
def sections() -> dict[str, dict[str, type[Part]]]:
    """Each section of a profile, with its kinds by name."""
    found: dict[str, dict[str, type[Part]]] = {}
    for file in pkgutil.iter_modules(__path__):
        for value in vars(importlib.import_module(f"{__name__}.{file.name}")).values():
            if isinstance(value, type) and issubclass(value, Part) and "kind" in vars(value):
                found.setdefault(value.section, {})[value.kind] = value
    return found


def section_keys(section: str) -> list[str]:
    return sorted({"kind"}.union(*(kind.key_names() for kind in sections()[section].values())))


def read_part(section: str, table: Table, default: str | None = None) -> Part:
    kinds = sections()[section]
    if len(kinds) == 1:
        (default,) = kinds
    if "kind" not in table and not default:  # Perhaps it is there, misspelt.
        table.allow(section_keys(section))
    kind = kinds[table.choice("kind", kinds, default)]
    if section == "inputs":  # There may be several.
        table = table.renamed(f"{section}.{kind.kind}")
    return kind.read_section(table)
