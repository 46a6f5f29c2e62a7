"""Finds the classes that implement a contract, in source: drivers cannot be imported here."""

import ast
from importlib.util import resolve_name

from dotcade import ROOT

CONTRACTS = {
    f"hal.{name.lower()}.{name}"
    for name in ("Buttons", "Buzzer", "Clock", "Display", "Line", "Serial", "Storage")
}
PACKAGES = ("hal", "firmware", "boards", "simulator")
IN_BROWSER = "simulator.web."


def implementations(root=ROOT):
    """Their full names."""
    paths = [path for package in PACKAGES for path in (root / package).rglob("*.py")]
    links = [link for path in paths for link in _links(path, path.relative_to(root))]
    found = set(CONTRACTS)
    while more := {name for name, source, _ in links if source in found} - found:
        found |= more
    return {name for name, _, is_class in links if is_class and name in found} - CONTRACTS


def own_name(full_name):
    return full_name.rpartition(".")[2]


def _links(path, relative):
    """Each imported name with where it is from, and each class with each base, by full names."""
    module = ".".join(relative.with_suffix("").parts).removesuffix(".__init__")
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    homes = {}
    for node in nodes:
        match node:
            case ast.Import(names):
                homes |= {each.asname or each.name: each.name for each in names}
            case ast.ImportFrom(source, names, level):
                source = resolve_name("." * level + (source or ""), ".".join(relative.parent.parts))
                homes |= {each.asname or each.name: f"{source}.{each.name}" for each in names}
    for name, home in homes.items():
        yield f"{module}.{name}", home, False
    for node in nodes:
        for base in map(ast.unparse, getattr(node, "bases", ())):
            owner, _, name = base.rpartition(".")
            yield f"{module}.{node.name}", f"{homes.get(owner, module)}.{name}", True
