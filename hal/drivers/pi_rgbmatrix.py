"""Scans the Matrix Bonnet's panels on a Raspberry Pi 3, 4 or Zero 2 W, through hzeller's
rpi-rgb-led-matrix. It needs CPython."""

from typing import Any

import rgbmatrix
from PIL import Image

_library: Any = rgbmatrix  # To mypy, that name is CircuitPython's module.


class RgbMatrix:
    """`settings` are attributes of the library's RGBMatrixOptions."""

    levels = range(256)

    def __init__(self, **settings: object) -> None:
        options = _library.RGBMatrixOptions()
        # It would become the user `daemon`, who can neither write the saves nor read the buttons.
        options.drop_privileges = False
        options.pwm_bits = 8  # Without its luminance curve, the other three would stay dark.
        for name, value in settings.items():
            setattr(options, name, value)
        self._options = options  # The library keeps pointers to its strings.
        self._matrix = _library.RGBMatrix(options=options)
        self._matrix.luminanceCorrect = False  # Before a canvas is made, which copies it.
        self._canvas = self._matrix.CreateFrameCanvas()

    def show(self, rgb: bytearray) -> None:
        picture = Image.frombytes("RGB", (self._canvas.width, self._canvas.height), bytes(rgb))
        # The unsafe way reads Pillow's own structures, which change between its releases.
        self._canvas.SetImage(picture, unsafe=False)
        self._canvas = self._matrix.SwapOnVSync(self._canvas)

    def close(self) -> None:
        del self._canvas, self._matrix  # It stops scanning only when it is destroyed.
