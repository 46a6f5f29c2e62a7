"""Imports run one way, as docs/internals/architecture.md says, and board modules stay small."""

import ast
import graphlib
import re

import pytest

from dotcade import ROOT

OURS = ("hal", "firmware", "boards", "simulator", "dotcade", "benchmarks", "tests")
HARDWARE = ("board", "microcontroller", "supervisor", "digitalio", "displayio", "pygame")
MODEL = [
    f"firmware.{name}"
    for name in [
        "game",
        "model",
        "memory",
        "saves",
    ]
]
ROUTER = "firmware.shell.router"
GAMES = ("battleship", "four", "gomoku")


def within(module, *packages):
    return any(module == package or module.startswith(package + ".") for package in packages)


def imports_of(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            if name == "load" and isinstance(node.args[0].value, str):
                yield node.args[0].value


def allowed(module, imported):
    if within(module, "firmware"):
        return allowed_in_firmware(module, imported)
    if not within(imported, *OURS):
        return True
    if within(module, "hal"):
        below = within(module, "hal.drivers") or not within(imported, "hal.drivers")
        return within(imported, "hal") and below
    if within(module, "boards"):
        opens = (
            module == "boards.__init__"
        )  # It is to a program what firmware.main is to the shell.
        return within(imported, "hal", "boards", *["firmware.program"] * opens)
    return not within(imported, "tests", "benchmarks")


def allowed_in_firmware(module, imported):
    if within(imported, "boards"):
        return module == "firmware.main"
    if within(imported, "hal.drivers", *HARDWARE, *OURS[3:]):
        return False
    if within(module, *MODEL):
        return not within(imported, "firmware") or within(imported, *MODEL)
    if within(imported, "firmware.screens"):
        return within(module, "firmware.screens", "firmware.main", ROUTER)
    if any(within(imported, f"firmware.games.{game}") for game in GAMES):
        return module.split(".")[:3] == imported.split(".")[:3] and view_rule(module, imported)
    if within(module, "firmware.games") and within(imported, "firmware.shell"):
        return False
    return view_rule(module, imported)


def view_rule(module, imported):
    drawing = ("view" in imported.lower()) or within(imported, "firmware.ui")
    logic = module.split(".")[-1] in ("rules", "rows", "fleet", "opponent", "record")
    return not (logic and drawing)


def sources(*packages):
    for package in packages:
        for path in sorted((ROOT / package).rglob("*.py")):
            yield ".".join(path.relative_to(ROOT).with_suffix("").parts), path.read_text("utf-8")


def test_imports_run_one_way():
    wrong = [
        f"{module} imports {imported}"
        for module, source in sources(*OURS[:5])
        for imported in imports_of(source)
        if not allowed(module, imported)
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("hal.display", "import firmware.model.rng"),
        ("hal.display", "from hal.drivers import hub75"),
        ("boards.boot", "from dotcade.errors import UserError"),
        ("firmware.loop", "from boards import boot"),
        ("firmware.loop", "def late():\n    import board"),
        ("firmware.main", "from hal.drivers.hub75 import Hub75"),
        ("firmware.ui.grid", "import simulator.window"),
        ("firmware.model.session", "import firmware.shell.screen"),
        ("firmware.game", "from firmware.views.view import View"),
        ("firmware.shell.arcade", "from firmware.screens.over import Over"),
        ("firmware.games.four.rules", "from firmware.games.four.view import FourView"),
        ("firmware.games.four.game", "load('firmware.games.gomoku.opponent')"),
        ("dotcade.cli", "import tests.needs"),
    ],
)
def test_the_check_sees_a_wrong_import(module, source):
    assert not all(allowed(module, imported) for imported in imports_of(source))


def test_no_import_goes_in_a_circle_not_even_for_the_type_checker():
    found = dict(sources("hal", "firmware"))
    names = {module.removesuffix(".__init__"): module for module in found}
    needs = {name: set() for name in names}
    for name, module in names.items():
        for imported in imports_of(found[module]):
            while imported and imported not in names:
                imported = imported.rpartition(".")[0]
            needs[name] |= {imported} - {"", name}
    order = list(graphlib.TopologicalSorter(needs).static_order())
    assert order.index("firmware.model.session") < order.index("firmware.shell.shell")


def late_loads(source):
    """Every way but `load` to get a module late, or to drop one."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            inside = (n for n in ast.walk(node) if isinstance(n, ast.Import | ast.ImportFrom))
            yield from map(ast.unparse, inside)
        elif isinstance(node, ast.Name) and node.id in ("__import__", "exec", "eval"):
            yield node.id
        elif isinstance(node, ast.Attribute) and node.attr in ("modules", "__import__"):
            yield ast.unparse(node)
    yield from (name for name in imports_of(source) if within(name, "importlib", "sys.modules"))


def test_once_the_console_runs_there_is_one_way_to_load_a_module():
    found = {module: set(late_loads(source)) for module, source in sources("hal", "firmware")}
    assert {module: ways for module, ways in found.items() if ways} == {
        "firmware.memory.modules": {"__import__", "sys.modules"},
        "firmware.host.calls": {"exec"},  # A host's test.
        "firmware.saves.snapshot.__init__": {"sys.modules"},  # It only reads a game's constants.
    }


@pytest.mark.parametrize(
    "source",
    [
        "def late():\n    import firmware.kit",
        "class A:\n    def late(self):\n        if self:\n            from firmware import kit",
        "find = __import__",
        "import builtins; builtins.__import__('a')",
        "import importlib",
        "import sys as s; s.modules.clear()",
        "from sys import modules as loaded",
        "exec('import a')",
    ],
)
def test_the_check_sees_another_way_to_load(source):
    assert list(late_loads(source))


def test_only_the_memory_folder_knows_of_the_heap():
    knowing = re.compile(r"\bgc\b|heap import .*(SHORT|SMALL)|memory\.size [=<>]")
    found = {module for module, source in sources("hal", "firmware") if knowing.search(source)}
    assert found == {
        "firmware.main",
        "firmware.memory.action_session",
        "firmware.memory.heap",
        "firmware.memory.modules",
        "firmware.memory.policy",
        "hal.drivers.rewriting",  # It weighs an open file, to count its fragments.
    }


def test_the_shell_names_no_game():
    for module, source in sources("firmware/shell", "firmware/screens"):
        assert not re.search('battleship|gomoku|fleet|["._]four', source), module


def test_board_modules_are_small_enough_to_compile_beside_a_game():
    sizes = {module: source.count("\n") for module, source in sources("hal", "firmware")}
    assert {module: lines for module, lines in sizes.items() if lines > 320} == {}
