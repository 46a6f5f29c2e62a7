"""Writes the game that a maker starts from."""

from pathlib import Path
from string import Template

from dotcade.errors import UserError
from dotcade.kit.folder import INIT, MAIN, Folder, name_for

TEST = "tests/test_game.py"
_TEMPLATES = Path(__file__).with_name("template")


def write_starter(path: Path) -> Folder:
    """The folder may exist and hold other things, but nothing in it is replaced."""
    folder = Folder(path, name_for(path))
    targets = [path / file for file in (MAIN, INIT, TEST)]
    for target in targets:
        if target.exists() or target.is_symlink():
            raise UserError(f"{target} already exists; name a new folder")
    for parent in (path, (path / TEST).parent):
        if parent.exists() and not parent.is_dir():
            raise UserError(f"{parent} is a file; name a new folder")
    (path / TEST).parent.mkdir(parents=True, exist_ok=True)
    title = folder.name.replace("_", " ").title()
    for target in targets:
        template = Template((_TEMPLATES / f"{target.name}.in").read_text("utf-8"))
        with target.open("x", encoding="utf-8") as file:
            file.write(template.substitute(title=title))
    return folder
