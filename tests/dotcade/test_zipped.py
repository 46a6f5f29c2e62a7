import struct
import zipfile

import pytest

from boards.profile import DEFAULT, load_profile
from dotcade import zipped
from dotcade.checking.checks import check
from dotcade.errors import UserError
from dotcade.kit.folder import open_folders
from dotcade.kit.starter import write_starter
from tests.commands import output_of

PART = b'LEVELS = "data/levels.txt"'
GAME = {"game.py": b"from . import part", "part.py": PART, "data/levels.txt": b"###"}


@pytest.fixture
def zip_of(tmp_path):
    def zip_of(files, name="snake.zip", compression=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / name, "w", compression) as archive:
            for path, data in files.items():
                archive.writestr(path, data)
        return tmp_path / name

    return zip_of


def under(top, files=GAME):
    return {top + path: data for path, data in files.items()}


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("snake.zip", GAME),
        ("SNAKE.ZIP", under("./")),
        ("download (1).zip", {"Snake/": b""} | under("Snake/")),
        ("a.zip", under("games/snake/") | {"README.md": b"", "games/snake/old/game.py": b""}),
        ("a.zip", under("snake/") | under("__MACOSX/") | {"snake/._game.py": b"", ".git/x": b""}),
        ("a.zip", {path.replace("/", "\\"): data for path, data in under("snake/").items()}),
        ("snake.zip", {"Game.PY": GAME["game.py"], "part.Py": PART, "data/levels.txt": b"###"}),
        ("snake.zip", {path.upper(): data for path, data in GAME.items()}),
        ("snake-main.zip", under("snake-main/")),
        ("snake (2).zip", GAME | {"Screenshot 10:20:30.png": b""}),
    ],
    ids=[
        *("flat", "dotted", "top folder", "deeper", "macOS", "PowerShell"),
        *("some capitals", "all capitals", "GitHub", "downloaded twice"),
    ],
)
def test_a_zip_gives_the_same_game_as_its_folder(zip_of, name, files):
    path = zip_of(files, name)
    (folder,) = open_folders([path, path])
    assert (folder.name, folder.board_files()) == ("snake", GAME | {"__init__.py": b""})


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"notes.txt": b""}, "has no game.py"),
        (under("pong/") | under("snake/"), "several games, such as pong and snake"),
        (GAME | {"PART.py": b""}, "twice"),
        (GAME | {"part.py/x": b""}, "cannot be unpacked"),
        (GAME | {"big.bin": bytes(zipped.MOST_BYTES)}, "over 16 MB"),
        (GAME | {f"{n}.txt": b"" for n in range(zipped.MOST_FILES)}, "1,000 files"),
        *(
            (GAME | {path: b""}, "outside its folder")
            for path in ("../x.py", "data/../../x.py", "..\\x.py", "/x.py", "C:x.py")
        ),
        (GAME | {"NUL.txt": b""}, "takes for a device"),
    ],
    ids=range(12),
)
def test_a_wrong_zip_is_refused_by_name(zip_of, files, said):
    with pytest.raises(UserError, match=f"snake.zip .*{said}"):
        open_folders([zip_of(files)])


def test_a_link_is_not_made(zip_of):
    link = zipfile.ZipInfo("data")
    link.external_attr = 0o120777 << 16
    (folder,) = open_folders([zip_of({link: b".."} | GAME)])
    assert not (folder.path / "data").is_symlink() and folder.data_files() == ["data/levels.txt"]


def patched(path, offset, value):
    """Changes a field of the first file's record in the zip's directory."""
    data = bytearray(path.read_bytes())
    struct.pack_into("<H", data, data.index(b"PK\1\2") + offset, value)
    path.write_bytes(data)
    return path


def test_a_zip_that_cannot_be_read_says_why(zip_of):
    cut = zip_of(GAME, "cut.zip")
    cut.write_bytes(cut.read_bytes()[:-30])
    for path, said in {
        cut: "not a whole zip",
        patched(zip_of({"game.py": bytes(60_000)}, "lying.zip"), 24, 10): "not a whole zip",
        patched(zip_of(GAME, "locked.zip"), 8, 1): "has a password",
        zip_of(GAME, "odd.zip", zipfile.ZIP_LZMA): "unusual compression",
    }.items():
        with pytest.raises(UserError, match=said):
            open_folders([path])


def test_a_finding_names_the_zip_and_not_where_it_was_unpacked(zip_of):
    path = zip_of({"snake/game.py": b"\ndef ("})
    (folder,) = open_folders([path])
    (line,) = check(folder, load_profile(DEFAULT)).lines()
    assert line.startswith(f"{path / 'game.py'}:2: ")


def test_a_zipped_game_is_played(zip_of, tmp_path):
    write_starter(tmp_path / "lights")
    path = zip_of({"Lights/game.py": (tmp_path / "lights/game.py").read_bytes()}, "sent.zip")
    script = tmp_path / "script.txt"
    script.write_text('start lights\nexpect game "lights"\nstate\n')
    assert '"lights"' in output_of("run", script, "--add", path)
