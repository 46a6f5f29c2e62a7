"""Writes the game that a maker starts from."""

from contextlib import ExitStack, suppress
from pathlib import Path
from string import Template

from dotcade.errors import UserError
from dotcade.kit.folder import ALL_EXAMPLES, INIT, MAIN, Folder, name_for

TEST = "tests/test_game.py"
_TEMPLATES = Path(__file__).with_name("template")


def write_starter(path: Path, example: str | None = None) -> Folder:
    """The folder may exist and hold other things, but nothing in it is replaced.

    If it fails, it takes away all that it has made.
    """
    folder = Folder(path, name_for(path))
    texts = {path / file: _text_of(file, folder, example) for file in (MAIN, INIT, TEST)}
    for target in texts:
        if target.exists() or target.is_symlink():
            raise UserError(f"{target} already exists; name a new folder")
    for parent in (path, (path / TEST).parent):
        if parent.exists() and not parent.is_dir():
            raise UserError(f"{parent} is a file; name a new folder")
    with ExitStack() as undo:
        for parent in reversed((path / TEST).parents):
            if not parent.is_dir():
                parent.mkdir()
                undo.callback(_remove, parent)
        for target, text in texts.items():
            with target.open("x", encoding="utf-8") as file:
                undo.callback(_remove, target)
                file.write(text)
        undo.pop_all()
    return folder


def _text_of(file: str, folder: Folder, example: str | None) -> str:
    if example:
        return (ALL_EXAMPLES[example] / file).read_text("utf-8")
    template = Template((_TEMPLATES / f"{Path(file).name}.in").read_text("utf-8"))
    return template.substitute(title=folder.name.replace("_", " ").title())


def _remove(path: Path) -> None:
    with suppress(OSError):  # The first error is the one to tell.
        path.rmdir() if path.is_dir() else path.unlink()
