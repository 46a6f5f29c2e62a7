"""Small programs, compiled as a console is and run on MicroPython."""

import ast
import subprocess
from textwrap import dedent

import mpy_cross
import pytest

from boards.profile import load_profile
from dotcade.compiling import cache, compile_console, compile_games, mpy, names_used
from dotcade.compiling.printing import source_of
from dotcade.errors import UserError
from dotcade.flashing.image import drive_files
from dotcade.micropython import interpreter, write_drive
from tests import needs

PICO = load_profile("pico-hub75")


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache" / "compiled"


@pytest.fixture
def build(own_cache):
    def build(keep=(), **modules):
        files = {
            f"firmware/{name.replace('__', '/')}.py": dedent(source).encode()
            for name, source in modules.items()
        }
        return compile_console(files, keep)

    return build


@pytest.fixture
def run(tmp_path):
    def run(files, program):
        write_drive(files, tmp_path / "drive")
        python = interpreter(needs.program("micropython"), 300, tmp_path / "drive")
        command = [*python.command, "-c", dedent(program)]
        done = subprocess.run(
            command, env=python.environment, cwd=tmp_path, capture_output=True, text=True
        )
        return (done.stdout + done.stderr).strip()

    return run


def test_constants_vanish_unless_they_are_public(build, run):
    files = build(
        sizes="WIDE, _GAP = 6, -2\nCELL = WIDE + _GAP\nLOW, HIGH = range(2)\nBIG = 1 << 40",
        shell__slots="SLOTS = 3",
        use="""
            from firmware import sizes
            from firmware.shell.slots import SLOTS
            from firmware.sizes import BIG, CELL
            _BACK = -CELL
            def total():
                return _BACK**2, CELL * SLOTS, sizes.HIGH, BIG >> 40
        """,
    )
    gone = {"SLOTS", "CELL", "HIGH", "_BACK", "firmware.shell.slots"}
    assert gone.isdisjoint(mpy.names_in(files["firmware/use.mpy"]))
    assert {"SLOTS", "_GAP"}.isdisjoint(names_used(files))
    program = "from firmware import use, sizes; print(use.total(), sizes.CELL, sizes.WIDE)"
    assert run(files, program) == "(16, 12, 1, 1) 4 6"


def test_what_is_rebound_or_passed_on_is_no_mere_constant(build, run):
    files = build(
        counts="""
            CALLS, SET, HIDDEN, OLD = 0, 1, 2, 3
            def call(HIDDEN):
                global CALLS
                CALLS += HIDDEN
                return CALLS, SET
        """,
        old="from firmware import counts\nfrom firmware.counts import OLD\ncounts.SET = 7",
    )
    assert run(files, "from firmware.old import *; print(counts.call(5), OLD)") == "(5, 7) 3"


BASE = """
    from __future__ import annotations
    TYPE_CHECKING = False
    if TYPE_CHECKING:
        from typing import Any
    from firmware.shell.inner import Inner
    class Base:
        "A docstring."
        def __init__(self, start: Any) -> None:
            self._count, self._inner = start, Inner()
        def step(self, amount):
            assert self._inner
            self._add(amount)
            return self._count, self._inner.tally(), getattr(self._inner, "named")()
        def _add(self, increase):
            self._count += increase
"""
INNER = """
    class Inner:
        def __init__(self):
            self.beads = []
        def tally(self):
            self.append(bead=1)
            return len(self.beads)
        def append(self, bead):
            self.beads.append(bead)
        def named(self):
            return "found"
"""


def test_private_names_go_and_a_makers_subclass_meets_none_of_them(build, run):
    files = build(base=BASE, shell__inner=INNER)
    gone = {"_count", "_add", "increase", "Inner", "beads", "tally", "TYPE_CHECKING", "__future__"}
    assert gone.isdisjoint(names_used(files))
    program = """
        from firmware.base import Base
        class Mine(Base):
            def _add(self, n): raise ValueError
        mine = Mine(start=1)
        mine._count = mine._inner = mine._0 = mine._a = mine.a = None
        print(mine.step(amount=2))
    """
    assert run(files, program) == "(3, 1, 'found')"


def test_a_name_that_a_game_uses_is_kept(build, run):
    files = build(keep={"_count", "ONE"}, base=BASE, shell__inner=INNER + "    ONE = 1")
    program = """
        from firmware.base import Base
        from firmware.shell.inner import ONE
        print(Base(4)._count, ONE)
    """
    assert run(files, program) == "4 1"


def test_names_that_meet_get_different_numbers(build, run):
    files = build(
        shell__first="""
            _text = "global"
            class First:
                inherited = "first"
            class Body:
                before = "class"
                after = _text
            class Bag:
                own = "own"
            class Label:
                tag = ""
        """,
        shell__second="""
            from firmware.shell.first import First as Renamed, Bag, Body
            def _same(base):
                return base
            class Second(Renamed):
                added = "second"
            bag = Bag()
            bag.tag = "tag"
            print(Second.inherited, Second.added, Body.before, Body.after, bag.own, bag.tag)
        """,
    )
    assert run(files, "import firmware.shell.second") == "first second class global own tag"


@pytest.mark.parametrize(
    "lookup",
    [
        'getattr(it, "on_" + name)',
        'hasattr(it, f"_{name}")',
        "key = name.upper(); getattr(it, key)",
        "globals()[name]",
        "it.__dict__[name]",
    ],
)
def test_a_name_that_is_put_together_is_refused(build, lookup):
    with pytest.raises(UserError, match=r"firmware/find.py:2 cannot be compiled"):
        build(find=f"def find(it, name):\n    {lookup}")


def test_printing_alone_changes_no_byte_of_the_firmwares_code():
    def code(source):
        command = [mpy_cross.mpy_cross, "-O3", "-s", "x", "-"]
        return subprocess.run(command, input=source, capture_output=True, check=True).stdout

    sources = {path: data for path, data in drive_files(PICO).items() if path.endswith(".py")}
    printed = {path: source_of(ast.parse(data)).encode() for path, data in sources.items()}
    assert [path for path in sources if code(sources[path]) != code(printed[path])] == []


def test_statements_stay_on_their_lines():
    source = 'x = [\n1]\nif x: "a"; y = 1; z = 2\nelse:\n\n    """b\n"""\n    y = f"{x!r:>{z}}{{"\n'
    wanted = "x = [1]\n\nif x: y = 1; z = 2\nelse:\n\n\n\n    y = '{!r:>{}}{{'.format(x, z)\n"
    assert source_of(ast.parse(source)) == wanted


def test_an_error_names_the_real_file_and_line(run):
    lines = drive_files(PICO)["firmware/data.py"].decode().split("\n")
    line = next(number for number, text in enumerate(lines, 1) if "rfind" in text)
    game = b"from firmware.data import folder_of\n\ndef fail():\n    folder_of(None)\n"
    files = drive_files(PICO, compiled=True) | compile_games({"dotcade_games/mine/game.py": game})
    program = """
        from dotcade_games.mine.game import fail, folder_of
        from firmware.screens.errors import describe
        try:
            {}
        except Exception as error:
            print(*describe(error))
    """
    ours = run(files, program.format("folder_of(None)"))
    assert f'"firmware/data.py", line {line}' in ours and f" data.py:{line}\n" in ours
    assert " game.py:4\n" in run(files, program.format("fail()"))


def test_a_game_finds_its_data_as_the_manual_says(run):
    game = b'def read():\n    return open(__file__.replace("game.py", "levels.txt")).read()\n'
    files = compile_games({"mine/game.py": game, "mine/levels.txt": b"###"})
    assert sorted(files) == ["mine/game.mpy", "mine/levels.txt"]
    assert run(files, "from mine.game import read; print(read())") == "###"


def test_a_game_that_cannot_be_compiled_is_named_and_one_with_async_stays_source():
    with pytest.raises(UserError, match=r"mine/game.py cannot be compiled: line 2: SyntaxError"):
        compile_games({"mine/game.py": b"\nx = [*range(2)]\n"})
    waits = {"mine/game.py": b"async def wait():\n    pass\n"}
    assert compile_games(waits) == waits


def test_a_build_is_kept_and_a_damaged_copy_is_made_again(build, own_cache, monkeypatch):
    files = build(one="A = 1")
    (entry,) = own_cache.iterdir()
    entry.write_bytes(entry.read_bytes()[:-30])
    assert build(one="A = 1") == files != build(one="A = 2")
    monkeypatch.setattr(mpy, "compiled", None)
    assert build(one="A = 1") == files
