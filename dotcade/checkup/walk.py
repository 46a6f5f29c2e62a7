"""The tests that need a witness: colours, corners, sound, each button and a pulled plug."""

import time
from collections.abc import Callable
from contextlib import suppress

from boards.kinds.pins import Pins
from dotcade.checkup.outcome import FailedError, SkippedError
from dotcade.checkup.witness import PRIMARIES, Witness
from dotcade.host.board import Board
from dotcade.host.channel import BoardError
from dotcade.host.target import LiveTarget, ScriptTarget
from firmware.games import BUILT_IN
from firmware.saves import log
from firmware.saves.parser import parse
from hal.buttons import EXTRA, NAMES, RIGHT, A, B

PRESS_MS = 10_000  # How long each button is waited for.
PLUG_SECONDS = 60.0
_STEP_MS = 200
_ROUND_MS = 60_000  # More than the self-test takes to come round.
_STORED_MS = 6000  # Every chip stores a move that has stood for this long.
_TROUBLE = 'see "Troubleshooting" in docs/building.md'


def _turn_to(target: ScriptTarget | LiveTarget, page: str) -> None:
    for _ in range(_ROUND_MS // _STEP_MS):
        target.wait(_STEP_MS)
        if target.state()["selected"] == page:
            return
    raise FailedError(f"the self-test never showed its page {page!r}")


def _picture(target: ScriptTarget | LiveTarget, width: int) -> list[str]:
    pixels, palette = target.pixels()
    marks = "".join("#" if palette[index] else "." for index in pixels)
    return [marks[at : at + width] for at in range(0, len(marks), width)]


def _colours(board: Board, witness: Witness) -> str:
    with board.self_test(real_time=False) as target:
        if board.profile.mono:
            _turn_to(target, "all")
            if not witness.sees(_picture(target, board.profile.width)):
                raise FailedError(f"not every LED is lit; {_TROUBLE}")
            return "every LED is lit"
        seen = []
        for page in PRIMARIES:
            _turn_to(target, page)
            seen.append(witness.colour())
    found = f"red, green and blue show as {', '.join(seen)}"
    if tuple(seen) == PRIMARIES:
        return "red, green and blue"
    if set(seen) != set(PRIMARIES) or not board.knows_profile:
        raise FailedError(f"{found}; {_TROUBLE}")
    shown_as = str.maketrans("RGB", "".join(name[0].upper() for name in seen))
    order = board.profile.panel.colour_order.translate(shown_as)
    raise FailedError(f'{found}; set display.colour_order = "{order}"')


def _corners(board: Board, witness: Witness) -> str:
    with board.self_test(real_time=False) as target:
        _turn_to(target, "corners")
        if not witness.sees(_picture(target, board.profile.width)):
            raise FailedError(f"the picture is turned, mirrored or broken up; {_TROUBLE}")
    return "each in its place"


def _sound(board: Board, witness: Witness) -> str:
    if board.knows_profile and all(part.section != "buzzer" for part in board.profile.parts):
        raise SkippedError("this build has no buzzer")
    witness.listen()
    with board.self_test(real_time=True) as target:
        for button in range(B):  # The self-test gives each a higher note.
            target.press(button)
            target.wait(2 * _STEP_MS)
    if not witness.heard_rising_notes():
        raise FailedError(f"no rising notes were heard; {_TROUBLE}")
    return "rising notes"


def _buttons(board: Board, witness: Witness) -> str:
    parts = board.profile.parts if board.knows_profile else ()
    has_extra = any(
        isinstance(one, Pins) and one.player == 1 and EXTRA in one.offers for one in parts
    )
    names, wrong = NAMES[: EXTRA + has_extra], []
    with board.self_test(real_time=True) as target:
        for name in names:
            shown = target.state()["selected"]
            witness.press(name)
            if (came := _next_press(target, shown)) != name:
                wrong.append(f"{name} gives {came}")
    if wrong:
        raise FailedError(f"{', '.join(wrong)}; compare the wires with `dotcade boards`")
    return " ".join(names)


def _next_press(target: ScriptTarget | LiveTarget, shown: str) -> str:
    """The self-test shows a button's name for some seconds, and ends at a second B."""
    for _ in range(PRESS_MS // _STEP_MS):
        state = target.state()
        if state["screen"] != "self_test":
            raise FailedError("two buttons give B; compare the wires with `dotcade boards`")
        if state["selected"] != shown and state["selected"] in NAMES:
            return str(state["selected"])
        shown = state["selected"]
        target.wait(_STEP_MS)
    return "nothing"


def _plug(board: Board, witness: Witness) -> str:
    """It replaces the saves. Only the console's own saving stores the move, as it would in play."""
    game = next((name for name in BUILT_IN[::-1] if name in board.games), None)
    if not game:
        raise SkippedError("this console has none of the built-in games")
    board.restore(b"")
    with board.lasting_script(seed=1) as target:
        target.start(game, "computer", "easy")
        for button in (A, RIGHT, A):
            target.press(button)
            target.settle()
        target.wait(_STORED_MS)
        left = target.state()
        witness.pull_plug()
        _wait_for_loss(board)
    board.wait_for_start()
    if parse(board.saves())[1] != log.SOUND:
        raise FailedError("the saves are damaged")
    with board.lasting_script(seed=1) as target, suppress(ValueError):  # If there is no match.
        target.resume(game)
        if target.state()["board"] == left["board"]:
            return f"{game} came back with its {left['moves']} moves"
    raise FailedError("the match was lost; flash again with --port, and press reset")


def _wait_for_loss(board: Board) -> None:
    deadline = time.monotonic() + PLUG_SECONDS
    while time.monotonic() < deadline:
        try:
            board.free()
        except BoardError:
            return
        time.sleep(_STEP_MS / 1000)
    raise SkippedError("the board kept its power")


TESTS: dict[str, Callable[[Board, Witness], str]] = {
    "colours": _colours,
    "corners": _corners,
    "sound": _sound,
    "buttons": _buttons,
    "pulled plug": _plug,
}
