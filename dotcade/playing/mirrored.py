"""The window on a real board."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from boards.profile import Profile
from dotcade.host.mirror import Mirror
from dotcade.link import connect
from dotcade.playing.cabinet import Cabinet
from dotcade.playing.camera import Camera
from simulator.tools import Tool
from simulator.window import Request


def play_mirrored(port: str, profile: Profile | None, captures: Path) -> None:
    with (
        connect(port, profile) as board,
        Cabinet(board.profile, (Tool.GIF, Tool.SCREENSHOT, Tool.QUIT)) as cabinet,
        board.mirror() as mirror,
        closing(Camera(cabinet, board.profile, captures, mirror.pixels)) as camera,
    ):
        cabinet.window.set_title(f"{port} - Dotcade")
        cabinet.run(Mirrored(cabinet, mirror, camera))


class Mirrored:
    def __init__(self, cabinet: Cabinet, mirror: Mirror, camera: Camera) -> None:
        self._cabinet = cabinet
        self._mirror = mirror
        self._camera = camera

    def push(self, button: int) -> None:
        self._mirror.push(button)

    def release(self, button: int) -> None:
        self._mirror.release(button)

    def click(self, x: int, y: int) -> None:
        self._mirror.click(x, y)

    def pixels(self) -> tuple[bytes, Sequence[int]]:
        return self._mirror.pixels()

    def run_frame(self) -> None:
        self._mirror.check()
        self._cabinet.sound(self._mirror.tone())
        self._camera.add_frame()
        self._cabinet.attempt(self._camera.report)

    def serve(self, request: Request) -> None:
        self._camera.serve(request)
