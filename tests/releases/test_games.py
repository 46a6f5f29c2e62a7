"""The games that each release's manual builds, and the names in its references."""

import runpy
from pathlib import Path
from textwrap import indent

from dotcade.kit.added import mount
from dotcade.kit.testing import Player
from hal.buttons import DOWN, RIGHT, B
from hal.virtual import MemoryStorage
from tests import player as whole_console
from tests.commands import output_of
from tests.dotcade.kit.games import COUNTER, write_game, written_from
from tests.releases.manual import PAGES, SAMPLES, pages

KIT_REFERENCE = """\
from firmware.kit import A, COMPUTER, DOWN, DRAW, EASY, FIRST, FRIEND, HARD, LEFT, LOST, MOVES
from firmware.kit import NO_BUTTON, NORMAL, RIGHT, SECOND, SOLO, UP, WON, BoardView, ButtonView
from firmware.kit import Game, Opponent, Option, Rules, View, colours, shapes

INKS = "BLACK WHITE GREY DIM RED ORANGE YELLOW GREEN CYAN BLUE PINK FIRST SECOND CELL"
SOUNDS = "tick select back place answer undo hint refuse miss hit sunk reveal win lose draw"

class Marks(Rules):
    def start(self, walls="none"):
        self.walls, self.taken, self.die = walls, [], self.random(32768)

    def legal(self, move):
        return move < 9 and move not in self.taken

    def play(self, move):
        self.taken.append(move)
        self.turn ^= 1
        if len(self.taken) == 3:
            self.result = DRAW

    def score(self):
        return len(self.taken)

class Grid(BoardView):
    columns = rows = 3
    looks = [(colours.CELL, colours.RED, shape)
             for shape in (shapes.dot, shapes.block, shapes.cross, shapes.ring)]
    cursor, legal_only, wraps, symbols = (2, 0), True, True, "abcd"

    def look(self, cell):
        return int(cell in self.rules.taken)

    def status(self):
        return "MINE"

    def played(self, move):
        super().played(move)
        self.sound.loop("80 C5 E5 . G#5--")
        for name in SOUNDS.split():
            self.sound.play(name)

class Plain(View):
    def refresh(self):
        canvas = self.canvas
        canvas.clear()
        for x, name in enumerate(INKS.split()):
            canvas.fill(x, 0, canvas.width, canvas.height, getattr(colours, name))
        canvas.text(0, 0, "HI", colours.WHITE)

    def press(self, button):
        return None

    def tick(self):
        return self.held

GRID = Game(Marks, Grid, help="Take a cell.", undo=False, highest_wins=True, score_text="{} CELLS",
            modes=(FRIEND, SOLO), opponent=None, options=(Option("walls", ("none", "round")),))
PLAIN = Game(Marks, Plain, tick_ms=20)
"""
ACTION_REFERENCE = """\
from firmware.action import A, B, DOWN, DRAW, FIRST, FRIEND, LEFT, LOST, RIGHT, SECOND, SOLO, UP
from firmware.action import WON, ActionGame, Option, Sprite, World, colours

ROCK = Sprite("ws s.\\n.s ss")

class Field(World):
    def start(self, walls="none"):
        self.distance, self.music, self.heard = self.random(1), "150 C4 E4", []

    def update(self, first, second=None):
        self.score = ROCK.width * ROCK.height * ROCK.frames
        if first.pressed(B) or second.down(UP):
            self.heard.append((first.dx, second.dy))
            self.sound("hit")

    def draw(self, screen):
        screen.clear(colours.BLUE)
        for x, letter in enumerate("kwgdroyGcbpXOs"):
            screen.pixel(x, 0, letter)
        screen.fill(0, 1, screen.width, 1, "r")
        screen.line(0, 2, 3, screen.height, "g")
        screen.text(5, 2, 12, "w")
        screen.sprite(ROCK.frame(3).flip_x().flip_y(flipped=False), 20, 2)
        screen.tiles(["rg"], 25, 2)
        MAP

GAME = ActionGame(Field, size=(32, 16), tick_ms=40, uses_b=True, colours={"s": (150, 200, 255)},
                  modes=(FRIEND, SOLO), undo=True, highest_wins=False, help="Look.",
                  score_text="{} M", options=(Option("walls", ("none", "round")),))
"""
HIDING = """
from firmware import game

GAME = game.Game(Counter, CounterView, modes=(FRIEND,), setup=lambda mode, rng: b"ab",
                 hide=lambda setup, side: setup[side : side + 1])
"""


def passes_its_test(folder, test):
    (folder / "tests").mkdir(exist_ok=True)
    (folder / "tests/test_game.py").write_text(test)
    names = runpy.run_path(str(folder.resolve() / "tests/test_game.py"))
    (function,) = (value for name, value in names.items() if name.startswith("test_"))
    function()


@pages("writing-a-game")
def test_the_snake(page):
    *steps, icon, test, _ = page.blocks("python")
    output_of("new", "snake")
    for step in (1, 2, 3):
        folder = write_game(Path("snake"), written_from(steps[:step]), __init__=icon)
        player = Player(folder, board="pico-ws2812-16", seed=1, mode=None)
        player.press("down")
        player.wait(1500)
        assert (player.rules.dy, player.state["board"][0]) == (1, "." * 16)
    passes_its_test(folder, test)


@pages("writing-a-game")
def test_the_opponent(page):
    duel = COUNTER.replace("+= 1", "+= 1; self.turn ^= 1") + page.blocks("python")[-1]
    duel += "GAME = Game(Counter, CounterView, modes=(COMPUTER,), opponent=AnyCell)"
    player = Player(write_game(Path("duel"), duel))
    player.do("press a", "settle")
    assert player.rules.count == 2


@pages("action-games")
def test_the_catching_game(page):
    *steps, test = page.blocks("python")
    for step in (1, 2):
        passes_its_test(write_game(Path("catch"), written_from(steps[:step])), test)


@pages("action-games")
def test_every_name_for_action_games(page):
    source = ACTION_REFERENCE.replace("MAP", page.blocks("")[-1].strip())
    player = Player(write_game(Path("field"), source))
    player.do("settle", "wait 3000", "push left", "press b", "release left", "press up2")
    assert (player.rules.score, player.rules.heard) == (8, [(-1, 0), (0, -1)])


def test_every_name_for_a_grid():
    player = Player(write_game(Path("marks"), KIT_REFERENCE + "GAME = GRID"))
    player.do("start marks walls=round", "press right", "press a 3", "settle")
    assert (player.rules.walls, player.rules.taken[0]) == ("round", 0)
    assert (player.state["board"][0][0], player.state["result"]) == ("b", "draw")


def test_every_name_for_a_view_of_ones_own():
    player = Player(write_game(Path("marks"), KIT_REFERENCE + "GAME = PLAIN"))
    player.do("hold right 1500")
    assert player.rules.taken == [RIGHT]


@pages("linking")
def test_a_game_with_secrets(page):
    lines = indent(page.blocks("python")[0] + "return player\n", " " * 8)
    source = COUNTER.replace("        return int(cell < self.rules.count % 25)\n", lines)
    player = Player(write_game(Path("hands"), source + HIDING))
    player.rules.turn = 1
    player.press("a")
    assert player.state["board"][0] == "XXXXX"


def test_a_snake_that_1_0_saved_opens_and_comes_back_after_half_an_hour():
    page = next(page for page in PAGES if page[:2] == ("1.0", "writing-a-game"))
    snake = write_game(Path("snake"), written_from(page.blocks("python")[:3]))

    def resumed(saves):
        player = whole_console.Player(storage=MemoryStorage(saves), added=mount([snake]))
        player.resume("snake")
        return player

    player = resumed((SAMPLES / "1.0-saves.bin").read_bytes())
    assert (player["moves"], player["board"][5]) == (1278, ".........XXX....")
    for _ in range(15):  # Round and round its row. A press keeps the console awake.
        player.press(RIGHT)
        player.wait(120_000)
    player.press(B)
    left, rules = player.state(), player.match.rules
    assert left["moves"] > 13_000
    again = resumed(player.storage.read())
    assert (again["moves"], again["board"]) == (left["moves"], left["board"])
    assert again.match.rules.random(32768) == rules.random(32768)
    again.press(DOWN)
    again.wait(1000)
    assert again.match.rules.dy == 1
