"""Small programs, compiled as a console is and run on MicroPython."""

import ast
import importlib
import inspect
import re
import subprocess
from textwrap import dedent

import mpy_cross
import pytest

from boards.profile import load_profile
from dotcade import ROOT
from dotcade.compiling import cache, compile_console, compile_games, mpy, names_used
from dotcade.compiling.printing import source_of
from dotcade.compiling.promised import PROMISED
from dotcade.errors import UserError
from dotcade.flashing.image import drive_files
from dotcade.micropython import interpreter, write_drive
from firmware import kit
from firmware.action import Sprite, World
from firmware.action.scene import Scene
from firmware.lang import en, ru
from firmware.memory.heap import SHORT, SMALL
from firmware.model.rng import Rng
from firmware.ui.canvas import Canvas
from firmware.ui.sound import Sound
from tests import needs

PICO = load_profile("pico-hub75")
# What the tests here reach into. They share one list, and so one build.
PROBED = "firmware.screens.errors", "describe", "firmware.memory.heap", "weigh", "size"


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
        sizes="__all__ = []\nWIDE, _GAP = 6, -2\nSPOT = WIDE + _GAP\n"
        "LOW, HIGH = range(2)\nBIG = 1 << 40",
        shell__slots="_SLOTS = 3",
        use="""
            from firmware import sizes
            from firmware.shell.slots import _SLOTS
            from firmware.sizes import BIG, SPOT
            __all__ = ["total"]
            _BACK = -SPOT
            def total():
                return _BACK**2, SPOT * _SLOTS, sizes.HIGH, BIG >> 40
        """,
    )
    gone = {"_SLOTS", "SPOT", "HIGH", "_BACK", "firmware.shell.slots"}
    assert gone.isdisjoint(mpy.names_in(files["firmware/use.mpy"]))
    assert {"_SLOTS", "_GAP"}.isdisjoint(names_used(files))
    program = "from firmware import use, sizes; print(use.total(), sizes.SPOT, sizes.WIDE)"
    assert run(files, program) == "(16, 12, 1, 1) 4 6"


def test_what_is_rebound_or_passed_on_is_no_mere_constant(build, run):
    files = build(
        counts="""
            __all__ = ["call"]
            CALLS, SET, HIDDEN, OLD = 0, 1, 2, 3
            def call(HIDDEN):
                global CALLS
                CALLS += HIDDEN
                return CALLS, SET
        """,
        old="""
            from firmware import counts
            from firmware.counts import OLD
            __all__ = ["OLD"]
            counts.SET = 7
        """,
    )
    program = "from firmware import counts, old; print(counts.call(5), counts.CALLS, old.OLD)"
    assert run(files, program) == "(5, 7) 5 3"


BASE = """
    from __future__ import annotations
    TYPE_CHECKING = False
    if TYPE_CHECKING:
        from typing import Any
    from firmware.shell.inner import Inner
    __all__ = ["Base"]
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
    files = build(
        keep={"_count", "ONE", "firmware.shell.inner"},
        base=BASE,
        shell__inner=INNER + "    ONE = 1",
    )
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
        'it.__dict__["_" + name]',
    ],
)
def test_a_name_that_is_put_together_is_refused(build, lookup):
    with pytest.raises(UserError, match=r"firmware/find.py:2 cannot be compiled"):
        build(find=f"def find(it, name):\n    {lookup}")


@pytest.mark.exhaustive
def test_printing_alone_changes_no_byte_of_the_firmwares_code():
    def code(source):
        command = [mpy_cross.mpy_cross, "-O3", "-s", "x", "-"]
        return subprocess.run(command, input=source, capture_output=True, check=True).stdout

    sources = {path: data for path, data in drive_files(PICO).items() if path.endswith(".py")}
    # Printing mends `a, b = (b, a)`, whose brackets make a tuple.
    sources = {
        path: data for path, data in sources.items() if not re.search(rb"\w, [\w.]+ = \(", data)
    }
    assert len(sources) > 100
    printed = {path: source_of(ast.parse(data)).encode() for path, data in sources.items()}
    assert [path for path in sources if code(sources[path]) != code(printed[path])] == []


def test_statements_stay_on_their_lines():
    source = 'x = [\n1]\nif x: "a"; y = 1; z = 2\nelse:\n\n    """b\n"""\n    y = f"{x!r:>{z}}{{"\n'
    wanted = "x = [1]\n\nif x: y = 1; z = 2\nelse:\n\n\n\n    y = '{!r:>{}}{{'.format(x, z)\n"
    assert source_of(ast.parse(source)) == wanted


def line_of(path, text):
    lines = (ROOT / path).read_text("utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


@pytest.mark.parametrize(
    ("fault", "path", "text"),
    [
        ("elapsed(None, 0)", "hal/clock.py", "    return "),
        ("Rules(b'').legal(0)", "firmware/model/rules.py", "need legal"),
        ("View.refresh(None)", "firmware/views/view.py", "needs refresh"),
        ("Game(Rules, View, modes=(COMPUTER,))", "firmware/kit.py", "if COMPUTER in modes"),
        ("fail()", "dotcade_games/mine/game.py", None),
    ],
)
def test_an_error_names_the_real_file_and_line(run, fault, path, text):
    """In the firmware, that is the first line of the function's body."""
    game = b"from hal.clock import elapsed\n\ndef fail():\n    elapsed(None, 0)\n"
    files = drive_files(PICO, compiled=True, keep=PROBED)
    files |= compile_games({"dotcade_games/mine/game.py": game})
    program = f"""
        from dotcade_games.mine.game import elapsed, fail
        from firmware.kit import COMPUTER, Game, Rules, View
        from firmware.screens.errors import describe
        try:
            {fault}
        except Exception as error:
            print(*describe(error))
    """
    said, line = run(files, program), line_of(path, text) if text else 4
    assert f'"{path}", line {line}' in said and f" {path.split('/')[-1]}:{line}\n" in said


def test_every_name_of_the_kits_and_the_hal_is_on_the_board_whatever_it_is_bundled_with(run):
    """A game that is copied by hand, or a test that a host sends, keeps no name alive."""
    modules = ["firmware.kit", "firmware.action", "firmware.ui.colours", "firmware.ui.shapes"]
    modules += [f"hal.{path.stem}" for path in (ROOT / "hal").glob("[!_]*.py")]
    program, wanted = "", []
    for module in map(importlib.import_module, modules):
        in_hal = module.__name__.startswith("hal.")
        made = re.findall(
            r"(?m)^(?:class |def )?([A-Za-z]\w*)(?:\(|:| =)", inspect.getsource(module)
        )
        own = [name for name in made if name in vars(module) and name != "TYPE_CHECKING"]
        for name in getattr(module, "__all__", own if in_hal else PROMISED & vars(module).keys()):
            value = getattr(module, name)
            program += f"from {module.__name__} import {name} as it\n"
            for member in dir(value) if isinstance(value, type) else ():
                function = getattr(value, member)
                offered = member in PROMISED or (in_hal and member[0] != "_")
                if offered and not is_abstract(function):
                    program += f"it.{member}\n"
            if isinstance(value, int | str):
                program += "print(it)\n"
                wanted.append(str(value))
    assert len(wanted) > 50 and program.count("it.") > 50
    assert run(drive_files(PICO, compiled=True), program).split("\n") == wanted


def is_abstract(member):
    return inspect.isfunction(member) and inspect.getsource(member).endswith("ImplementedError\n")


def test_each_name_that_the_manual_gives_makers_is_promised():
    pages = ("writing-a-game.md", "action-games.md")
    text = "".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
    tables = "\n".join(re.findall(r"(?m)^\| (`.*?`) \|", text))
    shown = set(re.findall(r"\w+", tables)) | set(re.findall(r"\.(\w+)\(", text))
    ours = {
        name
        for kind in (kit.Rules, kit.ButtonView, Canvas, Sound, Rng, World, Sprite, Scene)
        for name in dir(kind)
    }
    assert len(shown & ours) > 30 and shown & ours <= PROMISED


def test_modules_share_a_file_and_keep_their_own_globals(build, run):
    files = build(
        tool__a="""
            from array import array
            size = [1]
            def make(n):
                return array("b", [n] * size[0])
            def unused():
                return "never kept"
        """,
        tool__b="""
            size = [2]
            class Box:
                size = size
                twice = [n for n in size] * 2
                def unused(self):
                    return "never kept"
            def make(make, len):
                def inner(n):
                    return [n + make + len for _ in size]
                return inner(1)
        """,
        tool__late="from firmware.tool.a import size\ndef grow():\n    size[0] += 1",
        tool__main="""
            from firmware.tool import a, b
            def show(size, make):
                from firmware.tool.late import grow
                grow()
                print(len(a.make(size)), b.make(size, make), b.Box.size, b.Box.twice)
            show(3, 4)
        """,
    )
    assert sorted(files) == [
        f"firmware/{name}" for name in ("shell/places.txt", "tool/late.mpy", "tool/main.mpy")
    ]
    assert b"never kept" not in files["firmware/tool/main.mpy"]
    assert run(files, "import firmware.tool.main") == "2 [8] [2] [2, 2]"


@pytest.mark.parametrize("language", [en, ru], ids=["en", "ru"])
def test_every_text_of_a_language_is_read_from_its_file(run, language):
    tables = {name: texts for name, texts in vars(language).items() if name in ("WORDS", "HELP")}
    program = f"""
        import {language.__name__} as language
        for name, texts in {tables!r}.items():
            stored = getattr(language, name)
            print(type(stored) is dict, texts == {{key: stored[key] for key in texts}})
            print([key for key in texts if stored.get(key + "?") or stored.get(key[:-1] + "\\t")])
    """
    assert (
        run(drive_files(PICO, compiled=True, keep=PROBED), program)
        == "False True\n[]\nFalse True\n[]"
    )


@pytest.mark.parametrize("names", [1, 200])
@pytest.mark.parametrize("value", [7, "a string that is an object"])
def test_a_table_of_objects_is_never_empty(run, names, value):
    code = mpy.compiled("".join(f"n{at} = " for at in range(names)) + repr(value), "m.py")
    padded = mpy.with_an_object(code)
    assert len(padded) - len(code) == (value == 7)
    assert run({"m.mpy": padded}, "import m; print(m.n0)") == str(value)


def test_a_modules_name_in_a_string_is_entered_as_a_name(build, run):
    files = build(
        rarely="SEEN = [1]",
        use="""
            __all__ = ["wanted"]
            def wanted():
                return "firmware.rarely", "firmware.unknown"
        """,
    )
    names = mpy.names_in(files["firmware/use.mpy"])
    assert "firmware.rarely" in names and "firmware.unknown" not in names
    program = "from firmware import use; print(*use.wanted())"
    assert run(files, program) == "firmware.rarely firmware.unknown"


def test_the_console_finds_what_a_makers_module_gives_it(build, run):
    files = build(
        games__own="GAME = 'ours'\nICON = 1",
        menu="""
            import sys
            for name in ("firmware.games.own", "mine"):
                __import__(name)
                print(sys.modules[name].GAME, sys.modules[name].ICON)
        """,
    )
    files["mine.py"] = b"GAME = 'theirs'\nICON = 2"
    assert run(files, "import firmware.menu") == "ours 1\ntheirs 2"


@pytest.mark.parametrize(("free", "size"), [(98_000, SMALL), (72_500, SHORT)])
def test_a_compiled_pico_is_not_short_of_heap_and_one_with_28_kb_less_is(run, free, size):
    program = f"""
        import gc, sys
        class Gc:
            collect, mem_free = gc.collect, lambda: {free}
        sys.modules["gc"] = Gc
        from firmware.memory import heap
        heap.weigh()
        print(heap.size())
    """
    assert run(drive_files(PICO, compiled=True, keep=PROBED), program) == str(size)


def test_a_circle_of_imports_is_refused(build):
    with pytest.raises(UserError, match=r"firmware.[ab] imports firmware.[ab] imports"):
        build(
            a="from firmware.b import two\none = print(two)",
            b="from firmware.a import one\ntwo = print(one)",
        )


def test_a_base_from_outside_does_not_keep_classes_from_sharing_numbers():
    """A board's table of names takes 8 KB in one block for its 1,261st."""
    names = names_used(drive_files(PICO, compiled=True))
    assert max(int(name) for name in names if name.isdigit() and len(name) < 4) < 200


def test_a_game_finds_its_data_as_the_manual_says(run):
    game = b'def read():\n    return open(__file__.replace("game.py", "levels.txt")).read()\n'
    files = compile_games({"mine/game.py": game, "mine/levels.txt": b"###"})
    assert sorted(files) == ["mine/game.mpy", "mine/levels.txt"]
    assert run(files, "from mine.game import read; print(read())") == "###"


def test_a_games_names_include_the_long_ones_in_its_strings():
    game = b'load("firmware.games.rows", "a_rather_long_name", "Not a name at all")'
    names = names_used(compile_games({"game.py": game}))
    assert names == {"game.py", "load", "firmware.games.rows", "a_rather_long_name"}


def test_a_game_that_cannot_be_compiled_is_named_and_one_with_async_stays_source():
    with pytest.raises(UserError, match=r"mine/game.py cannot be compiled: line 2: SyntaxError"):
        compile_games({"mine/game.py": b"\nx = [*range(2)]\n"})
    waits = {"mine/game.py": b"async def wait():\n    pass\n"}
    assert compile_games(waits) == waits


def test_a_build_is_kept_and_a_damaged_copy_is_made_again(build, own_cache, monkeypatch):
    files = build(one="print(1)")
    (entry,) = own_cache.iterdir()
    entry.write_bytes(entry.read_bytes()[:-30])
    assert build(one="print(1)") == files != build(one="print(2)")
    monkeypatch.setattr(mpy, "compiled", None)
    assert build(one="print(1)") == files
