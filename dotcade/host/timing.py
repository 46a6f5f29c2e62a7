"""Repeats a rehearsal on a board in real time, and reads times from its frames."""

from itertools import groupby, pairwise

from dotcade.errors import UserError
from dotcade.host.rehearsal import Rehearsal
from dotcade.host.target import Frame, LiveTarget
from firmware.host.wire import LOADING, THINKING
from hal.buttons import LEFT, RIGHT, A
from hal.clock import elapsed

_FIDGETS = 2  # Pairs of presses in each of the computer's turns.


def span(frames: list[Frame]) -> int:
    return elapsed(frames[0].began, frames[-1].began) + frames[-1].total_ms


def open_menu(target: LiveTarget) -> None:
    """From the title. Players come through the menu, which loads some of what games need."""
    target.press(A)
    target.take_frames()


def opening_ms(target: LiveTarget, rehearsal: Rehearsal) -> int:
    """Use up a rehearsal's first step, which starts a match, and time that to the first frame."""
    target.start(*rehearsal.steps.pop(0)[1:])
    frames = target.take_frames()
    first = next(index for index, frame in enumerate(frames) if frame.flags & LOADING)
    return span(frames[first:])


def waits(frames: list[Frame], thinking: bool) -> list[int]:
    """From each press to the panel, for the presses that came during a thought or outside one."""
    return [
        frame.waited_ms
        for before, frame in pairwise(frames)
        if frame.waited_ms and bool(before.flags & THINKING) == thinking
    ]


def gaps(frames: list[Frame], flag: int) -> list[int]:
    """From the start of each frame with this flag to the start of the next."""
    return [elapsed(a.began, b.began) for a, b in pairwise(frames) if a.flags & flag]


def thoughts(frames: list[Frame]) -> list[int]:
    runs = groupby(frames, key=lambda frame: frame.flags & THINKING)
    return [span(list(run)) for thinking, run in runs if thinking]


def repeat(target: LiveTarget, rehearsal: Rehearsal, fidget: bool = False) -> list[Frame]:
    """The frames of its steps. To `fidget` is to press while the computer thinks."""
    settled = iter(rehearsal.settled)
    for name, *arguments in rehearsal.steps:
        if name == "settle" and fidget:
            _fidget(target, next(settled)["cursor"][0])
        getattr(target, name)(*arguments)
    frames = target.take_frames()
    found, wanted = target.state(), rehearsal.settled[-1]
    if (found["error"], found["board"]) != (None, wanted["board"]):
        raise UserError(f"the board played another game than the simulator: {found}")
    return frames


def _fidget(target: LiveTarget, column: int) -> None:
    """There and back, away from an edge at which the cursor would stop."""
    target.wait(40)
    for _ in range(_FIDGETS):
        if target.frames[-1].flags & THINKING:
            for arrow in (LEFT, RIGHT) if column else (RIGHT, LEFT):
                target.press(arrow)
