"""The line to another console: bytes each way, with no promise that they arrive."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.clock import Clock

BAUD = 115_200
MOST_READ = 256
MARK = b"~D"  # Begins all that a console sends, so that another knows when to load the protocol.


class Line:
    """No method blocks for long, or raises because the other end is missing.

    Bytes may be lost, repeated, damaged or late, but they keep their order.
    """

    clock: Clock  # Real time, as the other console has it, even if this one runs in virtual time.
    side = 0  # The side that this end asks for, unless its player chooses: 0 moves first.

    def read(self) -> bytes:
        """Up to MOST_READ bytes that have arrived. More than that may be lost. Call it often."""
        raise NotImplementedError

    def write(self, data: bytes) -> None:
        raise NotImplementedError

    def deinit(self) -> None:
        """Let go of the pins, the device or the socket."""
