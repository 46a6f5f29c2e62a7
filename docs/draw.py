"""Draws every picture in the README and in docs/, with the console itself."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pygame
from PIL import Image

from boards.profile import DEFAULT, load_profile, names
from dotcade.kit.added import mount
from dotcade.kit.folder import EXAMPLES
from dotcade.scripts.runner import Runner
from dotcade.wiring import diagram
from firmware.games import BUILT_IN
from firmware.host.remote import Remote
from firmware.model.record import COMPUTER, EASY, HARD
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B
from simulator.film import Film
from simulator.headless import headless
from simulator.picture import image_of, picture
from simulator.window import Window

DOCS = Path(__file__).parent
PICTURES = DOCS / "pictures"
PANELS = (DEFAULT, "pico2-hub75-64", "pico-ws2812-32", "pico-ws2812-16", "pico-ws2812-8")
ONE_COLOUR = "pico-max7219"
MOVES_SHOWN = {"battleship": 22, "four": 4, "gomoku": 7}
ACTION_PRESSES = {
    "blocks": [A, A, A, *[LEFT] * 3, UP, UP, *[RIGHT] * 3, UP, LEFT, UP, *[RIGHT] * 3, UP, A, DOWN],
    "rally": [UP] * 4,
    "raider": [RIGHT] * 12 + [DOWN, UP] * 3 + [A, A],
}
SHEET_WIDTH, ROW_HEIGHT, MARGIN, LARGEST_LED = 1480, 256, 16, 14


def console(profile: str) -> Remote:
    return headless(load_profile(profile), seed=3, work_per_frame=200_000)


def play(remote: Remote, moves: int) -> None:
    """Make a person's moves, which the hard opponent chooses."""
    arcade = remote.shell.arcade
    for _ in range(moves):
        rules = arcade.current().match.rules
        if rules.result:
            return
        opponent = arcade.current().opponent
        assert opponent
        for _ in opponent.think(rules.visible(), HARD):
            pass
        y, x = divmod(opponent.move, len(remote.state()["board"][0]))
        Runner(remote, load_profile(DEFAULT)).goto(x, y)
        remote.press(A)
        remote.settle()


def under_way(profile: str, game: str) -> Remote:
    remote = console(profile)
    remote.start(game, COMPUTER, HARD)
    play(remote, MOVES_SHOWN[game])
    remote.press(LEFT)
    return remote


def draw_sheet(
    name: str, scenes: Sequence[tuple[str, Remote]], largest_led: int = LARGEST_LED
) -> None:
    """Each profile's panel as its console now shows it, in rows."""
    shots = []
    for board, remote in scenes:
        profile = load_profile(board)
        scale = min(ROW_HEIGHT // profile.height, largest_led)
        shots.append(picture(profile, *remote.pixels(), scale))
    sheet = Image.new("RGBA", (SHEET_WIDTH, len(shots) * (ROW_HEIGHT + MARGIN)))
    x = y = 0
    for shot in shots:
        if x + shot.width > SHEET_WIDTH:
            x, y = 0, y + ROW_HEIGHT + MARGIN
        sheet.paste(shot, (x, y + (ROW_HEIGHT - shot.height) // 2))
        x += shot.width + MARGIN
    sheet = sheet.crop(sheet.getbbox())
    sheet.quantize(128).save(PICTURES / f"{name}.png", optimize=True)


def paused(board: str) -> Remote:
    remote = under_way(board, "four")
    remote.press(B)
    remote.press(DOWN)
    return remote


def in_action(game: str) -> Remote:
    """After some seconds of the same few presses."""
    remote = headless(load_profile(DEFAULT), seed=3, added=mount([EXAMPLES[game]]))
    remote.start(game)
    for button in ACTION_PRESSES[game]:
        remote.press(button)
        remote.wait(160)
    return remote


def draw_one_colour() -> None:
    """One strip, and four of them in a square."""
    with tempfile.TemporaryDirectory() as folder:
        square = Path(folder, "square.toml")
        square.write_text(f'base = "{ONE_COLOUR}"\n[display]\nheight = 32\n', encoding="utf-8")
        boards = ONE_COLOUR, str(square)
        draw_sheet("one-colour", [(b, under_way(b, game)) for b in boards for game in BUILT_IN])


def draw_tour() -> None:
    remote, film = console(DEFAULT), Film(load_profile(DEFAULT))

    def record() -> None:
        film.add(*remote.pixels(), remote.tone())

    remote.after_frame = record
    remote.wait(1400)
    for button in (A, RIGHT, RIGHT):
        remote.press(button)
        remote.wait(1200)
    for game, unseen, seen in (("battleship", 14, 3), ("four", 2, 2), ("gomoku", 4, 30)):
        remote.after_frame = None
        remote.start(game, COMPUTER if game != "battleship" else None, EASY)
        play(remote, unseen)
        remote.after_frame = record
        play(remote, seen)
    remote.wait(2000)
    with (PICTURES / "tour.gif").open("wb") as file:
        film.write_gif(file, 8)


def draw_window() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    window = Window(load_profile(DEFAULT))
    window.show(*under_way(DEFAULT, "battleship").pixels())
    surface = pygame.display.get_surface()
    assert surface
    image_of(surface).save(PICTURES / "window.png", optimize=True)
    window.close()


def main() -> None:
    for game in BUILT_IN:
        draw_sheet(game, [(board, under_way(board, game)) for board in PANELS])
    draw_sheet("menus", [(board, paused(board)) for board in PANELS])
    draw_one_colour()
    draw_sheet("action", [(DEFAULT, in_action(game)) for game in ACTION_PRESSES], largest_led=7)
    draw_tour()
    draw_window()
    for name in names():
        (DOCS / "wiring" / f"{name}.svg").write_bytes(diagram.draw(load_profile(name)).encode())


if __name__ == "__main__":
    main()
