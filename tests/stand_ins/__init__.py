"""Strict stand-ins for what only a real machine has."""

import sys
from contextlib import contextmanager


@contextmanager
def installed(modules, also_forget=()):
    """Within `with`, `modules` can be imported. Drivers are imported afresh, to bind to them."""
    rebound = ("hal.drivers.", "boards.boot", "boards.faults", "boards.restarting")
    shared = ("hal.drivers.file_storage", "hal.drivers.system_clock", "hal.drivers.stderr_serial")

    def take():
        names = [n for n in sys.modules if n in modules or n.startswith(rebound)]
        names += [n for n in sys.modules if n.partition(".")[0] in also_forget and n not in names]
        return {name: sys.modules.pop(name) for name in names if name not in shared}

    before = take()
    sys.modules.update(modules)
    try:
        yield
    finally:
        take()
        sys.modules.update(before)
