"""The console drops modules and imports them again, which would be most of a test's time."""

import os
import sys
from functools import cache
from importlib.machinery import PathFinder


class _Finder:
    """Finds and reads each of the firmware's modules once. Every import still runs it afresh."""

    def find_spec(self, name, path, target=None):
        return _spec(name, tuple(path)) if name.startswith(("firmware.", "hal.")) else None


@cache
def _spec(name, path):
    spec = PathFinder.find_spec(name, path)
    if spec and spec.has_location:
        spec.loader.get_code = cache(spec.loader.get_code)
    return spec


def keep_code():
    sys.meta_path.insert(0, _Finder())
    # The processes that tests start have only the bytecode on disk to go by.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
