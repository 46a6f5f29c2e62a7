"""Still pictures of the panel, as the window shows it. They need no display."""

from collections.abc import Sequence
from pathlib import Path

import pygame
from PIL import Image

from boards.profile import Profile
from simulator.leds import Leds


def picture(
    profile: Profile, pixels: bytes, palette: Sequence[int], scale: int | None = None
) -> Image.Image:
    """`scale` is the pixels to an LED."""
    leds = Leds(profile, scale or natural_scale(profile))
    leds.draw(bytes(pixels), palette)
    return image_of(leds.surface)


def save_picture(path: Path, profile: Profile, pixels: bytes, palette: Sequence[int]) -> None:
    picture(profile, pixels, palette).save(path, "PNG")


def natural_scale(profile: Profile) -> int:
    """The scale at which a panel fits in 896x512."""
    return min(896 // profile.width, 512 // profile.height)


def image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
