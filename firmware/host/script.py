"""The session in virtual time: Steps, with what they give and take turned into JSON."""

from __future__ import annotations

from firmware.host import wire
from firmware.memory.modules import load
from firmware.memory.pieces import Numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from firmware.host.steps import Steps
    from firmware.memory.pieces import Bytes


class Script:
    """`received` gives the bytes that the host has sent ahead of a request."""

    _picture: Any = None

    def __init__(self, steps: Steps, received: Callable[[], Bytes]) -> None:
        self.shell = steps.shell
        self._steps = steps
        self._received = received
        self._drawn = False

    def news(self) -> list[Any]:
        """What every reply carries: whether anything was drawn, the pitch, and the new sounds."""
        drawn, self._drawn = self._drawn, False
        sounds = self.shell.stage.sound.begun
        self._steps.forget_sounds()  # The host adds them up, so that no list grows here.
        return [drawn, self._steps.tone(), "", sounds]

    def ask(self, name: str, *arguments: Any) -> Any:
        return getattr(self._steps, name)(*arguments)

    def play(self, every_frame: bool, name: str, *arguments: Any) -> Iterator[bool]:
        """Run one of the steps, reporting after `every_frame` or only at times."""
        if name == "opening":
            arguments = (load("firmware.saves.records").unpack(self._received(), Numbers()),)
        shell = self.shell
        for _ in getattr(self._steps, name)(*arguments):
            self._drawn = self._drawn or shell.shown or shell.stage.canvas.changed
            yield every_frame

    def look(self) -> Any:
        if not self._picture:
            self._picture = load("firmware.host.picture").Picture()
        return self._picture.look(self.shell)

    def state_parts(self) -> Iterator[Any]:
        return load("firmware.host.state").state_in_parts(self.shell)

    def record_parts(self) -> Iterator[str]:
        return map(wire.text_of, self.shell.arcade.export().pieces)

    def stored_parts(self) -> Iterator[str]:
        self.shell.close()
        return wire.texts_of(self.shell.console.storage)
