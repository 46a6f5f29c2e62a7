"""No implementation of a contract escapes the suite."""

import ast
import re

from dotcade import ROOT

CONTRACTS = {"Buttons", "Buzzer", "Clock", "Display", "Serial", "Storage"}


def implementations():
    classes = [
        node
        for package in ("hal", "firmware", "boards", "simulator")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    ]
    parents = [(node.name, ast.unparse(base)) for node in classes for base in node.bases]
    found = set()
    while more := {name for name, base in parents if base in CONTRACTS | found} - found:
        found |= more
    return {name for name in found if not name.startswith("_")}


def test_each_is_named_by_a_test_that_runs_the_suite():
    tests = [path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py")]
    running = " ".join(text for text in tests if re.search(r"\bsuite\.check_", text))
    found = implementations()
    assert {"Framebuffer", "Hub75", "Speaker"} <= found
    base_classes = {"BitmapDisplay"}
    assert found - base_classes - set(re.findall(r"\w+", running)) == set()
