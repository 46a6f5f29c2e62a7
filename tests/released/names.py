"""Lists a release's public names, or those of a list that this tree lacks.

python -m tests.released.names COMMIT     writes COMMIT.txt beside this file
python -m tests.released.names            prints what any such list has and this tree does not
"""

import ast
import importlib
import inspect
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

HERE = Path(__file__).parent
PACKAGES = ("hal", "firmware", "boards", "simulator", "dotcade")
# The shell and its screens were never public. The others run when they are imported.
PRIVATE = (
    "firmware/shell/",
    "firmware/screens/",
    "firmware/main",
    "boards/safemode",
    "dotcade/__m",
)
PUBLIC_ALL_THE_SAME = "firmware/shell/remote.py"
ON_BOARDS_ONLY = "microcontroller supervisor usb_cdc keypad pwmio digitalio neopixel_write board"


TOOK_THE_SHELL = "firmware.settings.choices Settings.__init__(shell)"  # And read its internals.


def names_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef) and (node.name[0] != "_" or node.name == "__init__"):
            arguments = [one.arg for one in node.args.args if one.arg not in ("self", "cls")]
            named = [f"{one.arg}=" for one in node.args.kwonlyargs]
            plain = not node.decorator_list
            yield node.name + (f"({','.join(arguments + named)})" if plain else "")
        elif isinstance(node, ast.ClassDef) and node.name[0] != "_":
            yield node.name
            methods = [item for item in node.body if isinstance(item, ast.FunctionDef)]
            yield from (f"{node.name}.{name}" for name in names_in(methods))
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                bound = (part.id for part in ast.walk(target) if isinstance(part, ast.Name))
                yield from (name for name in bound if name[0] != "_" and name != "TYPE_CHECKING")


def write(commit):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=HERE.parents[1], encoding="utf-8")

    lines = []
    for path in git("ls-tree", "-r", "--name-only", commit, *PACKAGES).split():
        if path.endswith(".py") and (path == PUBLIC_ALL_THE_SAME or not path.startswith(PRIVATE)):
            module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            names = names_in(ast.parse(git("show", f"{commit}:{path}")).body)
            lines.append(" ".join([module, *names]) + "\n")
    (HERE / f"{commit}.txt").write_text("".join(lines), encoding="utf-8")


def still_works(module, entry):
    """Whether the name is there, and can be called with the arguments that it had."""
    path, called, arguments = entry.rstrip(")").partition("(")
    try:
        found = importlib.import_module(module)
        for part in path.split("."):
            owner, found = found, getattr(found, part)
        if called:
            names = list(filter(None, arguments.split(",")))
            own = [None] * (inspect.isclass(owner) and inspect.isfunction(found))
            bind = inspect.signature(found).bind
            named = {name.rstrip("="): None for name in names if name.endswith("=")}
            plain = [name for name in names if not name.endswith("=")]
            if list(bind(*own, *plain, **named).arguments)[len(own) :][: len(plain)] != plain:
                return False
    except (ImportError, AttributeError, TypeError):
        return False
    return True


def missing():
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    for name in [
        *ON_BOARDS_ONLY.split(),
        "boards.settings",
        "adafruit_blinka_raspberry_pi5_piomatter",
    ]:
        sys.modules[name] = MagicMock()
    for sample in sorted(HERE.glob("*.txt")):
        for module, *entries in map(str.split, sample.read_text(encoding="utf-8").splitlines()):
            yield from (f"{module} {one}" for one in entries if not still_works(module, one))


if __name__ == "__main__":
    if sys.argv[1:]:
        write(sys.argv[1])
    else:
        print(*(name for name in missing() if name != TOOK_THE_SHELL), sep="\n", end="")
