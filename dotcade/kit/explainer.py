"""Names a game's own line for a mistake of its that surfaces deep in the firmware."""

from types import ModuleType

from dotcade.kit import contract
from dotcade.kit.arguments import wrong_argument
from firmware.game import RefusedError
from firmware.shell.shell import Shell


class Mistake(Exception):  # noqa: N818 (the panel has room for few letters)
    pass


def explain_mistakes(shell: Shell) -> None:
    shell.on_error = _explained


def _explained(error: Exception) -> Exception:
    """A Mistake as if from the game's line: the error screen takes its place from a traceback."""
    if cause := _cause_of(error):
        file, line, message = cause
        code = compile("\n" * (line - 1) + "raise mistake from None", file, "exec")
        try:
            exec(code, {"mistake": Mistake(message)})
        except Mistake as mistake:
            return mistake
    return error


def _cause_of(error: BaseException) -> tuple[str, int, str] | None:
    if isinstance(error, Mistake | RefusedError):
        return None
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return (str(error.obj.__file__), 1, contract.NO_GAME) if error.name == "GAME" else None
    if argument := wrong_argument(error):
        return argument
    breach = contract.breach_behind(error)
    code = breach and contract.code_of(breach[0])
    return (code.co_filename, code.co_firstlineno, breach[1]) if breach and code else None
