"""Sprites and icons from PNG files, as drawing programs save them."""

import ast
import colorsys
import io

import pytest
from PIL import Image

from boards.profile import DEFAULT, load_profile
from dotcade.checking.checks import check
from dotcade.checking.trial import Effort
from dotcade.kit.added import mount
from dotcade.kit.folder import open_folders
from dotcade.kit.reloader import Reloader
from dotcade.kit.testing import Player
from firmware.memory.modules import load
from firmware.screens.menu import icon_frames
from tests.dotcade.kit.games import write_game

GAME = """from firmware.action import ActionGame, Sprite, World
HERO = Sprite({})
class W(World):
    def update(self, pad): pass
    def draw(self, screen):
        screen.clear("b")
        for number in range(HERO.frames):
            screen.sprite(HERO.frame(number), number * HERO.width, 0)
GAME = ActionGame(W, size=(64, 32), colours={})
"""
RED, GREEN, GREY, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (119, 119, 119, 255), (9, 9, 9, 0)


def picture(rows, scale=1):
    inks = {"r": RED, "G": GREEN, "g": GREY, ".": CLEAR, "?": (255, 0, 0, 100)}
    rows = rows.split()
    data = bytes(part for row in rows for letter in row for part in inks[letter])
    image = Image.frombytes("RGBA", (len(rows[0]), len(rows)), data)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def png(image, **options):
    image.save(file := io.BytesIO(), "PNG", **options)
    return file.getvalue()


def game(tmp_path, arguments, files, letters="{}", **modules):
    folder = write_game(tmp_path / "drawn", GAME.format(arguments, letters), **modules)
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else png(data))
    return folder


def levels(player, width, height=1):
    display = player.remote.shell.console.display
    return [[display.palette[ink] for ink in row[:width]] for row in display.rows()][:height]


def seen(player, width, height=1):
    def letter(level):
        red, green, blue = level.to_bytes(3)
        return "g" if red == green == blue else "." if blue else "r" if red else "G"

    return " ".join("".join(map(letter, row)) for row in levels(player, width, height))


def indexed():
    image = Image.frombytes("P", (4, 1), bytes((1, 0, 2, 1)))
    image.putpalette([0, 0, 0, *RED[:3], *GREEN[:3], *range(90)])
    return image


@pytest.mark.parametrize(
    ("data", "row"),
    [
        (png(picture("r.G?")), "r.G."),
        (png(indexed(), transparency=0), "r.Gr"),
        (png(indexed(), transparency=0, bits=2), "r.Gr"),
        (png(picture("rGGr").convert("RGB"), transparency=GREEN[:3]), "r..r"),
        (png(picture("g..g").convert("LA")), "g..g"),
        (png(picture("r."), save_all=True, append_images=[picture(".G")]), "r..G"),
    ],
    ids=["RGBA", "indexed", "two bits", "one clear colour", "grey", "animated"],
)
def test_each_kind_of_png_is_shown(tmp_path, data, row):
    assert seen(Player(game(tmp_path, '"hero.png"', {"hero.png": data})), 4) == row


def test_grey_in_16_bits_is_as_in_8(tmp_path):
    images = Image.new("I;16", (1, 1), 0x7777), picture("g")
    wide, plain = (levels(Player(game(tmp_path, '"a.png"', {"a.png": i})), 1) for i in images)
    assert wide == plain


@pytest.mark.parametrize(
    ("rows", "how", "shown"),
    [
        ("r.G.g. .r.G.g", "frames=3", "r.G.g. .r.G.g"),
        ("r. .r G. .G g. .g", "frames=3", "r.G.g. .r.G.g"),
        ("r.G. .r.G g... .g..", "frames=3", "r.G.g. .r.G.g"),  # As Piskel lays them.
        ("rGg rGg", "frames=3", "rGg... rGg..."),
        ("rrGG gg..", "size=(2, 1)", "rrGGgg ......"),
        ("rrGG ggrr", "frames=2, size=(2, 1)", "rrGG.. ......"),
    ],
)
def test_frames_are_found_in_a_row_a_column_or_a_grid(tmp_path, rows, how, shown):
    assert seen(Player(game(tmp_path, f'"a.png", {how}', {"a.png": picture(rows)})), 6, 2) == shown


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ('"hero.png"', "Hero.PNG"),
        ('"./art/hero.png"', "art/hero.png"),
        (r'"art\\hero.png"', "art/hero.png"),
        ('f"walk{1}.png"', "walk1.png"),
        ('"walk%d.png" % 1', "walk1.png"),
        ('__file__.replace("game.py", "hero.png")', "hero.png"),
        ('"герой 1.png"', "герой 1.png"),
    ],
)
def test_a_file_is_found_however_its_name_is_written(tmp_path, name, file):
    folder = game(tmp_path, name, {file: picture("rG"), "old/superhero.png": picture("gg")})
    assert seen(Player(folder), 2) == "rG"


@pytest.mark.parametrize(
    ("arguments", "data", "words"),
    [
        ('"b.png"', picture("r"), "there is no b.png beside game.py"),
        ('"a.png"', png(picture("rG", 9))[:60], "a.png cannot be read as a picture"),
        ('"a.png"', b"", "a.png cannot be read as a picture"),
        ('"a.png"', picture("r", 300), "at a scale of 1"),
        ('"a.png", frames=3', picture("rrrr rrrr"), "4 by 2, which is not 3 frames"),
        ('"a.png", frames=4', picture("rrr rrr rrr rrr", 4), "add size=(6, 8)"),
        ('"a.png", frames=0', picture("r"), "frames is how many"),
        ('"a.png", size=8', picture("r"), "size is a frame's width and height"),
        ('"a.png", size=(0, 1)', picture("r"), "not whole frames of 0 by 1"),
        ('"a.png", frames=2, size=(1, 1)', picture("r"), "only 1 frames"),
        ('"rr rr", frames=2', picture("r"), "frames and size are for a PNG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named_at_its_line(tmp_path, arguments, data, words):
    mount([game(tmp_path, arguments, {"a.png": data})])
    with pytest.raises(ValueError) as caught:
        load("dotcade_games.drawn.game")
    assert words in str(caught.value)
    lines = [str(entry.statement) for entry in caught.traceback if "game.py" in str(entry.path)]
    assert lines == [f"HERO = Sprite({arguments})"]


def test_a_file_that_is_imported_under_try_has_its_pictures(tmp_path):
    art = "from firmware.action import Sprite\nHERO = Sprite('a.png')"
    folder = game(tmp_path, '"r"', {"a.png": picture("rrr")}, art=art)
    source = "try:\n    from . import art\nfinally:\n    pass\n" + (folder / "game.py").read_text()
    mount([write_game(folder, source)])
    assert load("dotcade_games.drawn.game").art.HERO.width == 3
    assert open_folders([folder])[0].board_files()["game.py"].count(b"\n") == source.count("\n")


def rainbow(count):
    hues = (colorsys.hsv_to_rgb(step / count, 1, 255) for step in range(count))
    data = bytes(int(part) for rgb in hues for part in rgb) + bytes(3) + b"\xff" * 3
    return Image.frombytes("RGB", (count + 2, 1), data)


@pytest.mark.parametrize(
    ("count", "letters", "total"),
    [(16, '{"s": (255, 0, 0)}', 0), (16, '{"s": (9, 90, 90)}', 17), (40, "{}", 40)],
)
def test_sixteen_colours_are_kept_and_check_tells_of_more(tmp_path, count, letters, total):
    folder = game(tmp_path, '"a.png"', {"a.png": rainbow(count), "cover.png": rainbow(50)}, letters)
    (row,) = levels(Player(folder), count + 2)
    assert len(set(row)) == 18 - (total == 17)
    red, green, blue = zip(*(level.to_bytes(3) for level in row[: count : count // 3]), strict=True)
    assert [part.index(max(part)) for part in (red[:3], green, blue)] == [0, 1, 2]
    lines = check(*open_folders([folder]), load_profile(DEFAULT), Effort(100)).lines()
    told = [line for line in lines if "reduced" in line]
    assert [f"have {total} colours" in line for line in told] == [True] * bool(total)


def test_a_saved_picture_is_reloaded(tmp_path):
    folder = game(tmp_path, '"a.png"', {"a.png": picture("r.")})
    player, reloader = Player(folder), Reloader([folder], look_every_s=0)
    picture(".G").save(folder / "a.png")
    assert any(reloader.poll(player.remote.shell) for _ in range(3))
    player.wait(200)
    assert seen(player, 2) == ".G"


@pytest.mark.parametrize(
    ("rows", "lit"),
    [
        ("rG", [{4 * 12 + 5: 4, 4 * 12 + 6: 7}]),
        ("r" + "." * 22 + "G" + (" " + "." * 24) * 8, [{0: 4}, {11: 7}]),
        ("r" + "." * 23 + (" " + "." * 24) * 17, [{0: 4}]),
    ],
)
def test_an_icon_is_in_the_menus_colours(tmp_path, rows, lit):
    folder = game(tmp_path, '"r"', {"i.png": picture(rows)}, __init__='ICON = "i.png"')
    mount([folder])
    icon = load("dotcade_games.drawn").ICON
    assert [{at: n for at, n in enumerate(frame) if n} for frame in icon_frames(icon)] == lit
    files = open_folders([folder])[0].board_files()
    assert ast.literal_eval(files["__init__.py"].decode().partition("= ")[2]) == icon
    assert files["game.py"] == (folder / "game.py").read_bytes()
