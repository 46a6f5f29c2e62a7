"""Scans the Matrix Bonnet's panels on a Raspberry Pi 5, through Piomatter. It needs CPython."""

import adafruit_blinka_raspberry_pi5_piomatter as piomatter  # type: ignore[import-not-found]


class Piomatter:
    # It lights a value v at max(v, 1023 * (v / 255) ** 2.2) out of 1023. The palette holds drive
    # levels already, so this undoes that.
    levels = [min(4 * level, round(255 * (level / 255) ** (1 / 2.2))) for level in range(256)]

    def __init__(self, width: int, height: int) -> None:
        self._rgb = bytearray(3 * width * height)
        self._matrix = piomatter.PioMatter(
            colorspace=piomatter.Colorspace.RGB888Packed,
            pinout=piomatter.Pinout.AdafruitMatrixBonnet,
            framebuffer=self._rgb,
            geometry=piomatter.Geometry(
                width=width, height=height, n_addr_lines=height.bit_length() - 2
            ),
        )

    def show(self, rgb: bytearray) -> None:
        self._rgb[:] = rgb
        self._matrix.show()

    def close(self) -> None:
        del self._matrix  # It lets go of its pins only when it is destroyed.
