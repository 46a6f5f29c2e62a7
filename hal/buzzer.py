"""The buzzer: one square wave at a time."""

LOWEST_HZ = 40
HIGHEST_HZ = 8000


class Buzzer:
    def tone(self, hertz: int) -> None:
        """Sound LOWEST_HZ to HIGHEST_HZ until the next call; 0 is silence. Never blocks."""
        raise NotImplementedError

    def deinit(self) -> None:
        """Fall silent and release the hardware."""
        self.tone(0)
