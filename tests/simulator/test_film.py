import io

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from boards.profile import load_profile
from simulator.film import Film
from simulator.headless import headless
from simulator.picture import picture

PROFILE = load_profile("pico-ws2812-32")


def decoded(film, scale=6):
    film.write_gif(data := io.BytesIO(), scale)
    with Image.open(data) as gif:
        assert gif.info["loop"] == 0
        return [
            (frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)
        ]


def test_each_frame_of_a_gif_looks_as_the_window_did():
    film, remote, frames = Film(PROFILE), headless(PROFILE, 1), []

    def add():
        film.add(*remote.pixels(), 0)
        frames.append(remote.pixels())

    remote.after_frame = add
    remote.wait(400)
    remote.start("battleship")
    remote.press(4)
    remote.settle()
    ms, images = 0, decoded(film)
    assert len(images) > 8
    for image, duration in images:
        error = ImageChops.difference(image, picture(PROFILE, *frames[ms // 20], 6))
        assert max(ImageStat.Stat(error).mean) < 4
        assert max(most for _, most in error.getextrema()) < 48
        ms += duration
    assert 0 <= ms - 20 * len(frames) < 1000


@pytest.mark.parametrize("level", [0, 1])
def test_a_long_still_keeps_its_time(level):
    film, pixels = Film(PROFILE), bytes([level]) * 1024
    for _ in range(35_000):
        film.add(pixels, (0, 0xFF), 0)
    assert sum(duration for _, duration in decoded(film)) == 700_000
