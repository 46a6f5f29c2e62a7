"""Draws every picture in the README and in docs/, with the console itself."""

import os
from pathlib import Path

import pygame
from PIL import Image

from boards.profile import DEFAULT, load_profile, names
from dotcade.scripts.runner import Runner
from dotcade.wiring import diagram
from firmware.games import BUILT_IN
from firmware.record import COMPUTER, EASY, HARD
from firmware.shell.remote import Remote
from hal.buttons import LEFT, RIGHT, A
from simulator.film import Film
from simulator.headless import headless
from simulator.picture import image_of, picture
from simulator.window import Window

DOCS = Path(__file__).parent
PICTURES = DOCS / "pictures"
PANELS = (DEFAULT, "pico2-hub75-64", "pico-ws2812-32", "pico-ws2812-16")
MOVES_SHOWN = {"battleship": 22, "four": 4, "gomoku": 7}
SHEET_HEIGHT, MARGIN = 256, 16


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


def draw_sheet(game: str) -> None:
    """One game on each size of panel, side by side."""
    shots = []
    for name in PANELS:
        profile = load_profile(name)
        shots.append(
            picture(profile, *under_way(name, game).pixels(), SHEET_HEIGHT // profile.height)
        )
    sheet = Image.new("RGBA", (sum(shot.width + MARGIN for shot in shots) - MARGIN, SHEET_HEIGHT))
    x = 0
    for shot in shots:
        sheet.paste(shot, (x, 0))
        x += shot.width + MARGIN
    sheet.quantize(128).save(PICTURES / f"{game}.png", optimize=True)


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
        draw_sheet(game)
    draw_tour()
    draw_window()
    for name in names():
        (DOCS / "wiring" / f"{name}.svg").write_bytes(diagram.draw(load_profile(name)).encode())


if __name__ == "__main__":
    main()
