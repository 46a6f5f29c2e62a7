"""Runs the dotcade command in this process, through its real entry point."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from dotcade.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def dotcade(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    return Outcome(stop.value.code or 0, out.getvalue(), err.getvalue())


def refusal(*arguments):
    """The one line with which the command fails."""
    status, _, err = dotcade(*arguments)
    assert status != 0
    assert len(err.splitlines()) == 1, err
    return err


def output_of(*arguments, fails=False):
    """What the command prints or, with `fails`, its refusal."""
    if fails:
        return refusal(*arguments)
    status, out, err = dotcade(*arguments)
    assert status == 0, err
    return out
