"""A stretch of play, kept frame by frame, and written as a GIF or a WAV."""

import wave
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO, cast

from PIL import GifImagePlugin, Image, ImageChops

from boards.profile import Profile
from firmware.shell.shell import FRAME_MS
from simulator.drawing import Rgb
from simulator.leds import Leds
from simulator.picture import image_of, natural_scale, picture
from simulator.tone import RATE, SquareWave

LONGEST_MS = 30 * 60_000
_LONGEST_DELAY_MS = 600_000  # A GIF counts hundredths of a second in 16 bits.
_LAST_LOOK_MS = 1000  # The end stays up for at least this long before the GIF loops.
_SAMPLES = 24
_UNCHANGED = 255  # The transparent colour, which compresses far better than a pixel drawn again.
_WHERE_ZERO = [255] + [0] * 255


@dataclass
class _Still:
    pixels: bytes
    palette: tuple[int, ...]
    ms: int


class Film:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._stills: list[_Still] = []
        self._tones = array("H")

    @property
    def ms(self) -> int:
        return len(self._tones) * FRAME_MS

    def add(self, pixels: bytes, palette: Sequence[int], hertz: int) -> None:
        """One more frame."""
        self._tones.append(hertz)
        still = _Still(pixels, tuple(palette), FRAME_MS)
        last = self._stills[-1] if self._stills else None
        same = last and (last.pixels, last.palette) == (still.pixels, still.palette)
        if last and same and last.ms < _LONGEST_DELAY_MS:
            last.ms += FRAME_MS
        else:
            self._stills.append(still)

    def write_wav(self, file: BinaryIO) -> None:
        voice = SquareWave()
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, RATE, 0, "NONE", ""))
            for hertz in (*self._tones, 0):
                wav.writeframesraw(voice.render(hertz, FRAME_MS))

    def write_gif(self, file: BinaryIO, scale: int | None = None) -> None:
        """`scale` is the pixels to an LED."""
        file.writelines(self._gif_blocks(scale or natural_scale(self._profile) * 3 // 4))

    def _gif_blocks(self, scale: int) -> Iterator[bytes]:
        # Image.save would hold every frame in memory; this encodes each change and drops it.
        leds, colours = Leds(self._profile, scale), self._colours(scale)
        header = Image.new("P", leds.surface.size)
        header.putpalette(bytes(colours.getpalette() or ()).ljust(3 * 256, b"\0"))
        yield from GifImagePlugin.getheader(header, info={"loop": 0, "optimize": False})[0]
        shown = Image.new("L", header.size, _UNCHANGED)
        for still in self._stills:
            first, *others = leds.draw(still.pixels, still.palette) or [leds.surface.get_rect()]
            box = first.unionall(others)
            part = image_of(leds.surface.subsurface(box))
            indices = part.quantize(palette=colours, dither=Image.Dither.NONE).tobytes()
            part = Image.frombytes("L", box.size, indices)
            before = shown.crop((*box.topleft, *box.bottomright))
            shown.paste(part, box.topleft)
            part.paste(_UNCHANGED, mask=ImageChops.difference(before, part).point(_WHERE_ZERO))
            ms = max(still.ms, _LAST_LOOK_MS) if still is self._stills[-1] else still.ms
            yield from GifImagePlugin.getdata(
                part, box.topleft, duration=ms, disposal=1, transparency=_UNCHANGED
            )
        yield b";"

    def _colours(self, scale: int) -> Image.Image:
        """One palette for the whole film, so that nothing flickers."""
        stills = self._stills[:: len(self._stills) // _SAMPLES + 1]
        frames = [(still.pixels, still.palette) for still in stills]
        # A colour may flash between the samples, so each is also shown once by itself.
        used: dict[tuple[int, ...], set[int]] = {}
        for still in self._stills:
            used.setdefault(still.palette, set()).update(still.pixels)
        area = self._profile.width * self._profile.height
        for palette, indices in used.items():
            swatch = b"".join(bytes((index, 0, 0)) for index in sorted(indices))
            frames.append((swatch.ljust(area, b"\0"), palette))
        # The dark panel is most of any picture, so its few shades are kept exactly.
        dark = self._shades([(bytes(area), (0,))], scale)
        lit = self._shades(frames, scale) - dark or dark
        strip = Image.frombytes("RGB", (len(lit), 1), b"".join(sorted(lit)))
        colours = strip.quantize(_UNCHANGED - len(dark), Image.Quantize.MAXCOVERAGE, kmeans=1)
        chosen = bytes(colours.getpalette() or ())[: 3 * (_UNCHANGED - len(dark))]
        colours.putpalette(b"".join(sorted(dark)) + chosen)
        return colours

    def _shades(self, frames: Sequence[tuple[bytes, Sequence[int]]], scale: int) -> set[bytes]:
        shades: set[bytes] = set()
        for pixels, palette in frames:
            image = picture(self._profile, pixels, palette, scale)
            counts = image.getcolors(image.width * image.height) or ()
            shades.update(bytes(cast(Rgb, shade)) for _, shade in counts)
        return shades
