"""A program in a process of its own, which no loop or mistake of its can harm the command from."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from boards.profile import Profile
from dotcade.programs.messages import Order, Report
from dotcade.programs.program import Program

PATIENCE_S = 3  # Of real time, in which no virtual time passes.
STUCK = "this loop never sleeps, shows or polls; add console.clock.sleep(20) to it"


class Process:
    """Add to `events` and `clicks`, move `until` on, and `exchange`."""

    def __init__(
        self, program: Program, profile: Profile, seed: int, data: Path | None, saves: bytes = b""
    ) -> None:
        self.until = 0
        self.events: list[int] = []
        self.clicks: list[tuple[int, int]] = []
        self.report = Report(bytes(profile.width * profile.height), [0], lived=-1)
        self._main = program.main
        # Its sets have one order, and this folder is not on its path, as a board would not have it.
        fixed = {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "dotcade.programs.virtual"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | fixed,
            start_new_session=True,  # Ctrl-C is for the command.
        )
        self._talker = ThreadPoolExecutor(1)
        self._talker.submit(self._send, (program, profile, seed, data and data.absolute(), saves))
        self._answer: Future[Report] | None = None

    def exchange(self, timeout_s: float | None) -> bool:
        """True once the program has got as far as `until`, or has ended."""
        if not self._answer:
            self._answer = self._talker.submit(
                self._ask, Order(self.until, self.events, self.clicks)
            )
            self.events, self.clicks = [], []
        try:
            self.report = self._answer.result(timeout_s)
        except TimeoutError:
            return False
        self._answer = None
        return not self.report.busy_at

    def close(self) -> None:
        self._child.kill()
        self._talker.shutdown()
        with suppress(OSError), self._child:  # Which closes the pipes, and waits.
            pass

    def _send(self, message: object) -> None:
        assert self._child.stdin
        pickle.dump(message, self._child.stdin)
        self._child.stdin.flush()

    def _ask(self, order: Order) -> Report:
        assert self._child.stdout
        try:
            self._send(order)
            report: Report = pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            ending = f"{self._main} ended its Python, with status {self._child.wait()}"
            return self.report._replace(hertz=0, busy_at="", ending=ending)
        return report
