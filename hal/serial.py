"""The serial console, which carries error reports and a host's requests."""


class Serial:
    """As it stands, a console that nobody is connected to."""

    def read(self) -> str:
        """The text that has arrived, or "". Never blocks."""
        return ""

    def write(self, text: str) -> None:
        """Send ASCII text; it is dropped when nobody listens."""
