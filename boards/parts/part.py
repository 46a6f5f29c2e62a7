"""What every kind of part says of itself, so that nothing else need ask which kind it is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

from boards.catalogue import BUILT_IN, MATRIX_SOCKET, OWN_BUTTON, Board
from boards.parts.calls import Call
from boards.parts.sheet import Sheet
from boards.table import ProfileError, Table
from hal.buttons import EXTRA, SECOND_PAD


class Wire(NamedTuple):
    """A pin in use: the profile's key for it, and the label at the part's end."""

    key: str
    signal: str
    pin: str


@dataclass(frozen=True)
class Part:
    """A subclass's fields are its keys in a profile."""

    section: ClassVar[str]
    kind: ClassVar[str]

    # What messages call it, where that is more than its section.
    label: str = field(default="", kw_only=True, compare=False, repr=False)

    @classmethod
    def key_names(cls) -> list[str]:
        return [key.name for key in fields(cls) if key.name != "label"]

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls()

    @classmethod
    def read_section(cls, table: Table) -> Self:
        """As `read`, with what every kind of its section has."""
        table.allow(["kind", *cls.key_names()])
        return replace(cls.read(table), label=table.name)

    def fitted(self, board: Board) -> Self:
        """With the board's usual pins in place of any that the profile leaves out."""
        return self

    def wires(self) -> Iterator[Wire]:
        return iter(())

    def start(self, boards: Sequence[Board]) -> Call:
        """The call that makes its driver."""
        raise NotImplementedError

    def as_started(self, boards: Sequence[Board]) -> Call:
        """As `start`, with what every kind of its section has."""
        return self.start(boards)

    def sheet(self, board: Board) -> Sheet:
        raise NotImplementedError

    def heap_bytes(self, board: Board) -> int:
        """What its buffers take, and any driver that the default build does without."""
        return 0

    def leaner(self, board: Board) -> Iterator[tuple[str, "Part"]]:
        """Changes that would save memory, the mildest first: in words, and as the changed part."""
        return iter(())

    def check(self, board: Board, parts: Sequence["Part"]) -> None:
        """Raise `self.error` if it cannot work on this board, among these parts."""

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence["Part"]) -> str | None:
        """Why the wire's pin cannot serve it, even if nothing else uses that pin."""
        place = board.place(wire.pin)
        if place == MATRIX_SOCKET:
            return f"not {wire.pin}, which goes to the HUB75 socket"
        if place == OWN_BUTTON:
            return f"{wire.pin} is a button, which would short an output to ground"
        return f"not {wire.pin}, which goes to a built-in part" if place == BUILT_IN else None

    def reserves(self, board: Board) -> Mapping[str, str]:
        """Pins that it takes without a wire, and what takes each."""
        return {}

    def shares(self, wire: Wire) -> bool:
        """Whether other parts may have the same signal on this wire's pin, as on a bus."""
        return False

    def timers(self) -> Mapping[str, str]:
        """Pins whose PWM timers it takes, and what each one does."""
        return {}

    def files(self) -> Sequence[Path]:
        """A maker's own modules, which go on the drive."""
        return ()

    def prepare_pi(self) -> None:
        """Raise HardwareError if this Raspberry Pi is not set up for it."""

    def key(self, name: str) -> str:
        return f"{self.label or self.section}.{name}"

    def error(self, key: str, problem: str) -> ProfileError:
        return ProfileError(f"{self.key(key)}: {problem}")


@dataclass(frozen=True)
class Input(Part):
    section = "inputs"

    player: int = field(default=1, kw_only=True)

    @classmethod
    def read_section(cls, table: Table) -> Self:
        return replace(super().read_section(table), player=table.number("player", 1, 2, default=1))

    def as_started(self, boards: Sequence[Board]) -> Call:
        if self.player == 1:
            return self.start(boards)
        second = tuple(SECOND_PAD + button for button in range(EXTRA + 1))
        return Call("hal.drivers.renumbered.Renumbered", self.start(boards), second)

    @property
    def offers(self) -> Sequence[int]:
        """Which of the six buttons that a console needs it can press."""
        return range(EXTRA)
