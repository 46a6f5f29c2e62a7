"""`connect`, by which a program reaches a board over USB. The manual gives it this name."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from boards.profile import Profile
from dotcade.host.board import Board
from dotcade.host.channel import Channel


@contextmanager
def connect(port: str, profile: Profile | None = None) -> Iterator[Board]:
    """`port` is a device or a pyserial URL. A `profile` that contradicts the board is an error."""
    with closing(Channel(port)) as channel:
        yield Board(channel, profile)
