"""Names a game's own line for a mistake of its that surfaces deep in the firmware."""

import sys
from collections.abc import Iterator
from types import ModuleType

from dotcade.kit import contract
from firmware.shell.shell import Shell
from hal.serial import Serial


class Mistake(Exception):  # noqa: N818 (the panel has room for few letters)
    pass


def explain_mistakes(shell: Shell) -> None:
    shell.console.serial = _Explainer(shell)


class _Explainer(Serial):
    """The shell reports an exception here while handling it. A Mistake may then take its place."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._serial = shell.console.serial

    def write(self, text: str) -> None:
        error = sys.exception()
        if error and (cause := _cause_of(error)):
            self._shell.task = _raising(*cause)
        else:
            self._serial.write(text)


def _cause_of(error: BaseException) -> tuple[str, int, str] | None:
    if isinstance(error, Mistake):
        return None
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return (str(error.obj.__file__), 1, contract.NO_GAME) if error.name == "GAME" else None
    breach = contract.breach_behind(error)
    code = breach and contract.code_of(breach[0])
    return (code.co_filename, code.co_firstlineno, breach[1]) if breach and code else None


def _raising(file: str, line: int, message: str) -> Iterator[int]:
    """As if from that line, since the error screen takes its place from the traceback."""
    exec(compile("\n" * (line - 1) + "raise mistake", file, "exec"), {"mistake": Mistake(message)})
    yield 0
