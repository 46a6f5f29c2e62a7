"""Keeps account of the crashes in a script's run, each of which the script has to expect."""

from dotcade.errors import UserError
from dotcade.scripts.parser import Script


class Crashes:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._unexpected: list[tuple[int, str]] = []  # The script's line, and the screen's text.

    def add(self, line: int, errors: list[str]) -> None:
        self._unexpected += [(line, error) for error in errors]

    def expect(self, shown: str | None) -> None:
        """The script has expected the screen, which shows this error if any."""
        if self._unexpected and self._unexpected[-1][1] == shown:
            self._unexpected.pop()

    def failure(self, line: int | None = None) -> UserError | None:
        """For the first unexpected one. `line` is the step that cannot pass because of it."""
        if not self._unexpected:
            return None
        during, error = self._unexpected[0]
        when = f" during line {during}" if line not in (None, during) else ""
        return self._script.error(
            line or during,
            f"the game crashed{when}, with {' '.join(error.split())}; "
            'mend that, or follow it with `expect screen "error"`',
        )
