"""Runs a trial in a Python of its own, since a trial changes its process and may never end.

`multiprocessing` would run the caller's script again there, unless that had a `__main__` guard.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from boards.profile import Profile
from dotcade.checking.trial import Effort, Trial
from dotcade.kit.folder import Folder

_TASK, _MESSAGES, _STALL = "task", "messages", "stall"


def run_trial(folder: Folder, profile: Profile, effort: Effort) -> tuple[list[Any], str]:
    """What the trial sent, and faulthandler's report if it stalled in one line."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, _TASK).write_bytes(pickle.dumps((folder, profile, effort)))
        _serve_apart(scratch)
        messages = []
        with Path(scratch, _MESSAGES).open("rb") as file, suppress(EOFError):
            while True:
                messages.append(pickle.load(file))
        return messages, Path(scratch, _STALL).read_text()


def _serve_apart(scratch: str) -> None:
    # -P: the current folder may be the game's, with a random.py of its own.
    command = [sys.executable, "-P", "-m", __name__, scratch]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    subprocess.run(command, stdin=subprocess.DEVNULL, env=environment, check=False)


def serve(scratch: str) -> None:
    folder, profile, effort = pickle.loads(Path(scratch, _TASK).read_bytes())
    with (
        Path(scratch, _MESSAGES).open("wb", buffering=0) as messages,
        Path(scratch, _STALL).open("w") as stall,
        open(os.devnull, "w") as sys.stdout,
    ):
        alive = partial(faulthandler.dump_traceback_later, effort.stall_s, file=stall, exit=True)
        alive()
        Trial(folder, profile, effort.frames, partial(pickle.dump, file=messages), alive).run()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    serve(sys.argv[1])
