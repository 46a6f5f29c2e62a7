"""Who sees, hears and touches the console: its builder, or the emulated Pico's bench."""

from typing import Protocol

import click

from dotcade.checkup.outcome import SkippedError
from simulator.pico import EmulatedPico

PRIMARIES = ("red", "green", "blue")
_COLOURS = {name[0]: name for name in (*PRIMARIES, "other")}


class Witness(Protocol):
    """Any question may raise SkippedError."""

    def colour(self) -> str:
        """Of what is lit: red, green, blue or other."""

    def sees(self, picture: list[str]) -> bool:
        """Whether the panel is lit just where these rows have a #."""

    def listen(self) -> None: ...

    def heard_rising_notes(self) -> bool: ...

    def press(self, button: str) -> None:
        """The console is watched for it afterwards."""

    def pull_plug(self) -> None:
        """The same."""


class Builder:
    def colour(self) -> str:
        question = "Whatever it reads, is the panel lit in red, green, blue or some other way?"
        return _COLOURS[_ask(question, *_COLOURS)]

    def sees(self, picture: list[str]) -> bool:
        click.echo("\n".join(picture), err=True)
        return _ask("Does the panel look like this, and the same way round?", "y", "n") == "y"

    def listen(self) -> None:
        if _ask("Ready to listen?", "y", "n") == "n":
            raise SkippedError("by the builder")

    def heard_rising_notes(self) -> bool:
        return _ask("Did you hear five rising notes?", "y", "n") == "y"

    def press(self, button: str) -> None:
        click.echo(f"Press {button.upper()} on the console.", err=True)

    def pull_plug(self) -> None:
        if _ask("Ready to cut the power?", "y", "n") == "n":
            raise SkippedError("by the builder")
        click.echo("Pull out every supply and the USB cable, then plug them in again.", err=True)


def _ask(question: str, *answers: str) -> str:
    """A whole word counts by its first letter."""
    while True:
        typed = click.prompt(f"{question} [{'/'.join(answers)}, s skips]", err=True)
        letter = str(typed).strip().lower()[:1]
        if letter == "s":
            raise SkippedError("by the builder")
        if letter in answers:
            return letter


class Bench:
    """Answers from the emulated chip's pins."""

    def __init__(self, pico: EmulatedPico) -> None:
        self._pico = pico

    def colour(self) -> str:
        lit = [name for name, band in zip(PRIMARIES, self._bands(), strict=True) if any(band)]
        return lit[0] if len(lit) == 1 else "other"

    def sees(self, picture: list[str]) -> bool:
        lit = [any(levels) for levels in zip(*self._bands(), strict=True)]
        return lit == [mark == "#" for row in picture for mark in row]

    def _bands(self) -> list[bytes]:
        return [band.tobytes() for band in self._pico.picture().split()]

    def listen(self) -> None:
        self._pico.notes()

    def heard_rising_notes(self) -> bool:
        pitches = [note.hz for note in self._pico.notes()]
        return len(pitches) > 1 and pitches == sorted(pitches)

    def press(self, button: str) -> None:
        self._pico.press(button)

    def pull_plug(self) -> None:
        self._pico.power_cut()
