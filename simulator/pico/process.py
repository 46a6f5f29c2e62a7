"""The Node.js process that runs main.mjs, and the calls made to it."""

import json
import os
import shutil
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from dotcade.errors import UserError
from dotcade.npm import NODE_PAGE, package_folder

RP2040JS = "rp2040js", "1.4.3"
_OLDEST_NODE = 18


def node_command(script: Path) -> tuple[list[str], dict[str, str]]:
    """The command that runs a script, and an environment in which it finds rp2040js."""
    node = shutil.which("node")
    cure = f"the emulated Pico needs Node.js {_OLDEST_NODE} or later, from {NODE_PAGE}"
    if not node:
        raise UserError(f"node is not installed; {cure}")
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdecimal() or int(major) < _OLDEST_NODE:
        raise UserError(f"{node} is version {version or 'unknown'}; {cure}")
    return [node, str(script)], {**os.environ, "NODE_PATH": str(package_folder(*RP2040JS).parent)}


class Process:
    """One line of JSON each way for each call. The process ends when its input does."""

    def __init__(self, running: bool, top_speed: float | None) -> None:
        command, environment = node_command(Path(__file__).with_name("main.mjs"))
        command.append(json.dumps({"running": running, "topSpeed": top_speed}))
        self._process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._lock = threading.Lock()
        self._number = 0

    def call(self, bench: int | None, name: str, *arguments: Any) -> Any:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        with self._lock:
            self._number += 1
            with suppress(OSError):  # The missing reply reports it.
                requests.write(json.dumps([self._number, bench, name, *arguments]).encode() + b"\n")
                requests.flush()
            for line in replies:
                reply = json.loads(line)
                if reply["number"] != self._number:  # Ctrl-C left that call unanswered.
                    continue
                if "refusal" in reply:
                    raise UserError(reply["refusal"])
                return reply.get("value")
        raise UserError("the emulated Pico has stopped")

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
