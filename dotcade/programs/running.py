"""Runs a program in this process, which it then has to itself, as it would have a board."""

import os
import sys
import traceback
from collections.abc import Iterable
from types import FrameType

import boards
from dotcade.errors import UserError
from dotcade.kit.text_files import open_for_game
from dotcade.programs.program import LIBRARIES, Program
from firmware.program.parts import guarded
from hal.console import Console


def run_program(program: Program, console: Console) -> None:
    """Until it ends. An exception becomes a UserError that names the program's own line."""
    boards.opened = guarded(console)
    os.chdir(program.path)
    sys.path[:0] = str(program.path), str(program.path / LIBRARIES)
    sys.dont_write_bytecode = True  # That would hide an edit within the same second.
    sources = {file: program.source(file) for file in program.module_names() if file[-4:] != ".mpy"}
    file = str(program.path / program.main)
    code = compile(program.source(program.main), file, "exec", dont_inherit=True)
    try:
        exec(code, {"__name__": "__main__", "__file__": file, "open": open_for_game})
    except Exception as error:
        stack = list(traceback.walk_tb(error.__traceback__))
        place = own_place(program, sources, reversed(stack))
        raise UserError(f"{place}: {type(error).__name__}: {error}") from None


def own_place(
    program: Program, files: Iterable[str], stack: Iterable[tuple[FrameType, int]]
) -> str:
    """The first of these frames that is in one of the program's `files`."""
    by_path = {str(program.path / file): file for file in files}
    for frame, line in stack:
        if file := by_path.get(frame.f_code.co_filename):
            return f"{file}:{line}"
    return program.main
