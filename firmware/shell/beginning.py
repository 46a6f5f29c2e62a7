"""Where a console begins if its profile chooses its games. No other console loads this."""

from __future__ import annotations

from firmware.shell.routes import ATTRACT, GAME_MENU, MENU, PAUSE, PLAY, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.shell.arcade import Arcade
    from firmware.shell.router import Router

# A restart's note has a game's place in the menu, and above that where to begin: a route's place,
# plus IDLE_FIRST if that is only for when a button ends the idle game.
PLACE_SHIFT = 8
IDLE_FIRST = 64


def beginning(router: Router, arcade: Arcade, start: str, note: int | None) -> Iterator[int]:
    """As the router's task, on whose way any exception reaches the error screen."""
    if note is not None:
        place = note >> PLACE_SHIFT or MENU
        arcade.latest = arcade.names[note % (1 << PLACE_SHIFT) % len(arcade.names)]
    elif start == arcade.idle:
        place = IDLE_FIRST + MENU
    else:
        place, arcade.latest = PLAY, start
    if place > IDLE_FIRST:
        yield from router.following(Route(ATTRACT, place - IDLE_FIRST))
    elif place <= MENU:
        yield from router.following(Route(place))
    else:
        yield from router.following(Route(GAME_MENU, game=arcade.latest))
        if place == PLAY:
            yield from _playing(router, arcade)


def _playing(router: Router, arcade: Arcade) -> Iterator[int]:
    """As if A were pressed in the game's menu, which continues a match or else begins one."""
    screen: Any = router.screen
    key = screen.selection()
    route = screen.choose(key)
    del screen  # The match needs its room.
    yield from router.following(route)
    if key == "continue" and router.screen.real_time:  # Nobody may be there to play it.
        yield from router.following(Route(PAUSE))
