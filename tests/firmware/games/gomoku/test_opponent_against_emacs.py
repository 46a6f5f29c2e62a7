"""A short seeded match against the gomoku that comes with Emacs."""

import subprocess

import pytest

from benchmarks.gomoku import opened
from benchmarks.thinking import decide
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.model.rng import Rng
from firmware.model.rules import RESULTS
from tests import needs

# Reads a game's cells as one Lisp list, and prints the cell that Emacs would take next. Its squares
# count from 1 in rows of 21, and it marks its own stones 6 and the other side's 1.
ORACLE = """
(progn
  (require 'gomoku)
  (dolist (drawing '(gomoku-init-display gomoku-plot-square))
    (advice-add drawing :override 'ignore))
  (while t
    (let* ((cells (read-minibuffer "")) (left (length cells)))
      (random "dotcade")
      (gomoku-start-game 20 20)
      (dolist (cell cells)
        (gomoku-play-move (+ 22 cell (/ cell 20)) (if (zerop (% left 2)) 6 1))
        (setq left (1- left)))
      (let ((square (- (gomoku-strongest-square) 22)))
        (send-string-to-terminal (format "%d\\n" (- square (/ square 21))))))))
"""


@pytest.fixture
def emacs():
    command = [needs.program("emacs"), "-Q", "--batch", "--eval", ORACLE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as process:

        def reply(moves):
            print("(", *moves, ")", file=process.stdin, flush=True)
            return int(process.stdout.readline())

        yield reply


def test_emacs_sees_the_board_as_we_do(emacs):
    ours, theirs = [399, 398, 397, 396], [20, 41, 62, 83]
    moves = [cell for pair in zip(ours, theirs, strict=True) for cell in pair]
    assert emacs(moves) == 395
    assert emacs(moves[1:]) == 104


def test_hard_scores_ninety_percent(emacs):
    won = 0
    for number in range(10):
        game, opponent, side = opened(number // 2), GomokuOpponent(Rng(number)), number % 2
        while not game.result:
            move = decide(opponent, game, "hard") if game.turn == side else emacs(game.moves)
            assert game.legal(move)
            game.play(move)
        won += game.result == RESULTS[side]
    assert won >= 9
