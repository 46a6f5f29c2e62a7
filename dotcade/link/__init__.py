"""The computer's end of the link to a board. docs/hardware-tests.md has the protocol."""

from dotcade.link.board import Board, connect
from dotcade.link.channel import LinkError

__all__ = ["Board", "LinkError", "connect"]
