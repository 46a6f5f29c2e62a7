import subprocess
from pathlib import Path

from dotcade.micropython import interpreter
from tests import needs

HEAP_KB = 110  # For both opponents, their rules and the compiler, with 64-bit words.


def run(micropython, task):
    python = interpreter(micropython, HEAP_KB)
    command = [*python.command, str(Path(__file__).with_name("opponent_games.py")), task]
    done = subprocess.run(command, env=python.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return [tuple(map(int, line.split())) for line in done.stdout.splitlines()]


def test_four_and_battleship_play_as_they_do_on_cpython():
    moves = run(needs.program("micropython"), "moves")
    assert len(moves) > 200
    assert moves == run(None, "moves")


def test_a_long_think_allocates_next_to_nothing():
    four, battleship = run(needs.program("micropython"), "allocation")
    for lines, allocated in (four, battleship):
        assert lines > 90_000
        assert allocated < 12_000
