"""For a build that makes no sound."""

from hal.buzzer import Buzzer


class NoBuzzer(Buzzer):
    def tone(self, hertz: int) -> None:
        pass
