"""What a game declares reaches its menu, scripts, saves and scores."""

import pytest

from benchmarks.added_games import PLAIN
from dotcade.kit.added import mount
from firmware.saves.store import Store
from hal.buttons import A, B
from tests.commands import output_of, refusal
from tests.player import Player

(STICKS,) = (folder for folder in PLAIN if folder.name == "sticks")


def sticks(player):
    return "".join(player["board"]).count("X")


def test_an_option_is_chosen_saved_remembered_and_scored_apart():
    player = Player(added=mount([STICKS]))
    player.press(A)
    player.choose("sticks", "sticks", "help")
    player.press(B)
    player.choose("mode", "new_game")
    player.play((2, 2))
    later = Player(storage=player.storage, added=mount([STICKS]))
    later.resume("sticks")
    assert (sticks(later), later.record().options) == (12, {"sticks": "15"})
    later.play((4, 1), (1, 1), (3, 0), (0, 0))
    assert "score:sticks:friend::sticks=15" in Store(later.storage).values
    later.press(A)
    assert sticks(later) == 15
    later.pause("new_game", "new_game")
    assert (sticks(later), later["mode"]) == (15, "friend")


def test_a_script_chooses_options_and_is_told_of_wrong_ones(tmp_path):
    def run(line, command=refusal):
        (tmp_path / "script").write_text(line)
        return command("run", tmp_path / "script", "--add", STICKS)

    assert '"XXXXX", "XXXXX", "XXXXX"' in run("start sticks sticks=15\nstate", output_of)
    assert '"board": null' in run("start battleship mode=computer setup=own\nstate", output_of)
    assert "use 13 or 15" in run("start sticks sticks=14")
    assert "no option stick; use" in run("start sticks stick=15")
    assert "KEY=VALUE" in run("start sticks 15")
    assert "unknown setup 'mine'" in run("start battleship setup=mine")


def test_a_record_with_an_option_that_is_gone_is_refused():
    player = Player()
    player.start("four")
    record = player.record()
    record.options["size"] = "7"
    with pytest.raises(ValueError, match="four has no option size"):
        player.open(record)
