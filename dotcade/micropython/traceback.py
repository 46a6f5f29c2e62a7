"""The one function of CircuitPython's module that the firmware uses."""

import io
import sys


def format_exception(error: BaseException) -> list[str]:
    report = io.StringIO()
    sys.print_exception(error, report)  # type: ignore[attr-defined]
    return [report.getvalue()]
