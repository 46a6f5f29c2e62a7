import subprocess
from pathlib import Path

import pytest

from simulator.pico.process import node_command
from tests import needs


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda p: p.name
)
def test_in_node(script):
    needs.program("node")
    command, environment = node_command(script)
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "pass 0" not in done.stdout
