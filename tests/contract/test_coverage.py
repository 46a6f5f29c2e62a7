"""No implementation of a contract escapes the suite."""

import ast
import re

from dotcade import ROOT

CONTRACTS = {
    f"hal.{name.lower()}.{name}"
    for name in ("Buttons", "Buzzer", "Clock", "Display", "Line", "Serial", "Storage")
}
# Base classes for drivers, and the link's storage, whose job is to forget.
EXEMPT = {"BitmapDisplay", "IndexedDisplay", "MonoDisplay", "SampledButtons", "I2cPad", "Nowhere"}


def inheritance(path):
    """Each class with each of its bases, by their full names. Drivers cannot be imported here."""
    module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    nodes = ast.parse(path.read_bytes()).body
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    homes = {alias.name: node.module for node in imports for alias in node.names}
    for node in nodes:
        for base in map(ast.unparse, getattr(node, "bases", ())):
            yield f"{module}.{node.name}", f"{homes.get(base, module)}.{base}"


def implementations():
    packages = ("hal", "firmware", "boards", "simulator")
    paths = [path for package in packages for path in (ROOT / package).rglob("*.py")]
    pairs = [pair for path in paths for pair in inheritance(path)]
    found = set()
    while more := {name for name, base in pairs if base in CONTRACTS | found} - found:
        found |= more
    return {name.rpartition(".")[2] for name in found if "._" not in name}


def test_each_is_named_by_a_test_that_runs_the_suite():
    tests = [path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py")]
    running = " ".join(text for text in tests if re.search(r"\bsuite\.check_", text))
    found = implementations()
    assert {"Framebuffer", "Hub75", "Speaker"} <= found
    assert found - EXEMPT - set(re.findall(r"\w+", running)) == set()
