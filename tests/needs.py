"""What some tests need beyond Python packages."""

import os
import shutil

import pytest

from dotcade import ROOT


def missing(reason):
    """Skip on a user's machine; CI installs everything, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def program(name):
    return shutil.which(name) or missing(f"{name} is not installed")


def reference(relative):
    """A file of third-party reference data, which has no licence and is never in the project."""
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        pytest.skip(f"../shared/{relative} is absent")
    return path
