"""The panel says what happened, and what to do next."""

import pytest

from benchmarks.added_games import PLAIN
from dotcade.kit.added import mount
from dotcade.kit.folder import EXAMPLES
from hal.buttons import A
from simulator.controls import KEY_NAMES
from tests.commands import output_of, refusal
from tests.player import Player


def labels(player):
    return [part.text for part in player.shell.router.screen.parts if hasattr(part, "text")]


def test_the_title_names_the_key_and_a_script_can_do_the_same(tmp_path):
    player = Player()
    assert labels(player) == ["PRESS A"]
    player.name_buttons(*KEY_NAMES)
    player.wait(20)
    assert labels(player) == ["PRESS ENTER"]
    frames = set()
    for names in ("", "names A B EXTRA B", "names ENTER ESC F2 X"):
        (tmp_path / "script").write_text(f"seed 1\n{names}\nwait 20\nstate")
        frames.add(output_of("run", tmp_path / "script"))
    assert len(frames) == 2
    (tmp_path / "script").write_text("names ENTER {} F2 X")
    assert "letters and digits" in refusal("run", tmp_path / "script")


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("four", "ARROWS MOVE, ENTER PLAYS. F2 UNDOES. ESC PAUSES OR GOES BACK."),
        ("raider", "X drops a bomb. Every 25 raiders earn another. ESC PAUSES"),
        ("sticks", "A IS ENTER, AND B IS ESC. ESC PAUSES OR GOES BACK."),
    ],
)
def test_help_names_the_keys(game, said):
    player = Player(added=mount([*PLAIN, EXAMPLES["raider"]]))
    player.name_buttons(*KEY_NAMES)
    player.press(A)
    player.choose(game, "help")
    player.wait(400)
    assert " ".join(player.shell.router.screen.keys).endswith(said)
