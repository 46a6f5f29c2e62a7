import json
import runpy
import shutil

import pytest
from click.testing import CliRunner

from dotcade.engines import gomoku_fit, gomoku_games, gomoku_train
from dotcade.engines.gomoku_lessons import chances_of
from firmware.games.gomoku import judge
from firmware.games.gomoku.chart import STONE_LOG, Chart
from firmware.games.gomoku.rules import Gomoku


def run(command, *arguments):
    return CliRunner().invoke(command.main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path = tmp_path_factory.mktemp("self-play") / "games.jsonl"
    for seed in (0, 2):
        assert run(gomoku_games, path, "--games", 2, "--seed", seed, "--jobs", 1).exit_code == 0
    return path


def test_a_result_counts_back_only_as_far_as_a_stray_move():
    assert chances_of([1, 2], [[1, 0], None], 0) == pytest.approx([0.1, 1])
    assert chances_of([1, 2], [[7, 0], None], 0) == pytest.approx([0.5, 1])


def test_self_play_ends_in_weights_that_the_firmwares_judge_has_learned_from(games, tmp_path):
    weights = tmp_path / "weights.bin"
    assert run(gomoku_fit, games, "--epochs", 400, "-o", weights).exit_code == 0
    assert weights.stat().st_size == gomoku_fit.PATH.stat().st_size
    fitted = runpy.run_path(shutil.copy(judge.__file__, tmp_path))  # Reads the weights beside it.
    chart = Chart(fitted["KIND_WORTHS"], STONE_LOG)
    learner, agreed = fitted["Judge"](chart), []
    records = [json.loads(line) for line in games.read_text().splitlines()]
    assert len({tuple(record["moves"]) for record in records}) == 4
    for record in records:
        game = Gomoku()
        lessons = zip(record["moves"], record["searches"], chances_of(**record), strict=True)
        for move, search, chance in lessons:
            if search and abs(chance - 0.5) > 0.25:
                sum(chart.sync(game))
                learner.survey(game.turn)
                agreed.append((learner.value() > 0) == (chance > 0.5))
            assert game.legal(move)
            game.play(move)
        assert game.result
    assert sum(agreed) > 0.85 * len(agreed) > 20


@pytest.mark.exhaustive
def test_training_from_nothing_gives_the_same_weights_with_any_jobs(tmp_path, monkeypatch):
    monkeypatch.setattr(gomoku_train, "ROUNDS", (1, 1))  # Four games in all.
    made = []
    for jobs in 1, 2:
        options = "--games", 32, "--jobs", jobs, "-o", tmp_path / "weights.bin"
        assert run(gomoku_train, *options).exit_code == 0
        made.append((tmp_path / "weights.bin").read_bytes())
    assert made[0] == made[1] != gomoku_fit.first_weights()
    assert len(made[0]) == len(gomoku_fit.first_weights()) == gomoku_fit.PATH.stat().st_size


def test_training_with_a_python_that_is_not_there_leaves_the_weights(tmp_path):
    weights = tmp_path / "weights.bin"
    weights.write_text("kept")
    result = run(gomoku_train, "--python", tmp_path / "pypy3", "-o", weights)
    assert (result.exit_code, weights.read_text()) == (1, "kept")
    assert "pypy3" in result.output.splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "too few"), ('{"moves": [1', "line 1"), ("[]", "line 1")]
)
def test_bad_games_get_one_line_and_leave_the_weights(tmp_path, text, cause):
    games, weights = tmp_path / "games.jsonl", tmp_path / "weights.bin"
    games.write_text(text)
    weights.write_text("kept")
    result = run(gomoku_fit, games, "-o", weights)
    assert (result.exit_code, result.output.count("\n"), weights.read_text()) == (1, 1, "kept")
    assert cause in result.output
