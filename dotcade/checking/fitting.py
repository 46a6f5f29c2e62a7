"""Whether a game fits the heap and the table of names of each board that a profile names."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from boards.catalogue import Board
from boards.memory import room_for_a_game
from boards.profile import Profile
from dotcade.checking.finding import Finding
from dotcade.checking.reading import firmware_names
from dotcade.checking.weighing import Data
from dotcade.compiling import compile_games, mpy
from dotcade.compiling.reach import PYTHONS_OWN
from dotcade.kit.folder import MAIN

# docs/figures.md has the measurements behind these.
_HEAP_FOR_A_COMPILED_BYTE = 1.25
_LOADED_BYTES = {  # What the console loads for a game that uses one of these names.
    "firmware.model.ordered_set": 2600,
    "firmware.model.ordered_dict": 900,
    "PieceView": 1600,
    "Search": 5000,
}
# A board's table of names takes one block of 8 KB for its 1,270th, and of 16 KB for its 2,550th.
_STEP, _STEP_BYTES, _NEXT_STEP = 1270, 8192, 2550
LEAST_CONSOLE_NAMES = 750  # Once a game has been loaded, less those that it has in common with it.
MOST_CONSOLE_NAMES = 1180  # After every menu.
_PADDING_BYTES = 6  # For each name.


class Code(NamedTuple):
    """What a game's modules take on a board, and the files that take the most."""

    size: int
    names: int
    largest: str
    wordiest: str

    @property
    def takes_step(self) -> bool:
        return MOST_CONSOLE_NAMES + self.names >= _STEP

    @property
    def padding(self) -> int:
        """The names to add as it loads, so that the step comes while the heap has such a block."""
        return max(_STEP - LEAST_CONSOLE_NAMES - self.names, 0) * self.takes_step


def code_of(files: Mapping[str, bytes]) -> Code:
    compiled = {
        file: b"".join(compile_games({file: text}).values()) for file, text in files.items()
    }
    names = {
        file: mpy.names_in(data) if data.startswith(mpy.CIRCUITPYTHON + b"\6") else set()
        for file, data in compiled.items()
    }
    used = set[str]().union(*names.values())
    size = int(sum(map(len, compiled.values())) * _HEAP_FOR_A_COMPILED_BYTE)
    size += sum(_LOADED_BYTES.get(name, 0) for name in used)
    return Code(
        size,
        len(used - PYTHONS_OWN - firmware_names()),
        max(compiled, key=lambda file: len(compiled[file])),
        max(names, key=lambda file: len(names[file])),
    )


def padded(source: bytes, code: Code) -> bytes:
    """game.py for a board. Looking a name up enters it in the table, unless it is there."""
    line = f"\nfor _ in range({code.padding}): hasattr(int, '#%d' % _)\n"
    return source + line.encode() if code.padding else source


def misfits(code: Code, data: Data, profile: Profile) -> Iterator[Finding]:
    """For the first of the profile's boards a finding, and for any smaller one a warning."""
    if profile.board.chip.short_of_memory and MOST_CONSOLE_NAMES + code.names >= _NEXT_STEP:
        message = (
            f"{code.names:,} different names and short strings, of at most "
            f"{_NEXT_STEP - MOST_CONSOLE_NAMES:,} that a board can remember; keep words in a data "
            "file, or in one long string that you split()"
        )
        yield Finding(code.wordiest, 1, message)
        return
    for board in sorted(profile.boards, key=lambda board: board is not profile.board):
        if finding := _misfit(code, data, board, profile):
            yield finding._replace(warning=board is not profile.board)
            return


def _misfit(code: Code, data: Data, board: Board, profile: Profile) -> Finding | None:
    room = room_for_a_game(board, profile.parts, data.is_action)
    names = _STEP_BYTES * code.takes_step + _PADDING_BYTES * code.padding
    needed = code.size + data.held + data.saving + names
    if room is None or needed <= room:
        return None
    rules = data.place or (MAIN, 1)
    causes = [
        (code.size, "its code", "keep levels and texts in a data file", (code.largest, 1)),
        (data.held, "its data", "a bytearray takes a quarter of a list's room", rules),
        (data.saving, "saving it", "keep less in self", rules),
        (
            names,
            f"its {code.names} names and short strings",
            f"fewer than {_STEP - MOST_CONSOLE_NAMES} take none",
            (code.wordiest, 1),
        ),
    ]
    size, cause, cure, place = max(causes)
    message = (
        f"the game needs about {needed / 1024:.1f} KB, and the {board.title} has "
        f"{max(room, 0) / 1024:.1f} KB for it; {size / 1024:.1f} KB go to {cause}: {cure}"
    )
    return Finding(*place, message)
