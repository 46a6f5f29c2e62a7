"""A console of one game, and the game that runs when nobody plays."""

import pytest

from dotcade.kit.added import mount
from dotcade.kit.folder import EXAMPLES
from firmware.host.remote import Remote
from firmware.memory import heap
from firmware.shell.shell import Shell
from hal.buttons import LEFT, RIGHT, A, B
from hal.virtual import MemoryStorage
from tests.player import Player

IDLING = (), "", "rally"


class Counting(MemoryStorage):
    writes = 0

    def replace(self, parts):
        self.writes += 1
        super().replace(parts)


def console(lineup, storage=None, **panel):
    player = Player(storage=storage, **panel, added=mount([EXAMPLES["blocks"], EXAMPLES["rally"]]))
    parts = player.display, player.buzzer, player.storage, player.serial
    player.buzzer.tone(0)
    Remote.__init__(player, *parts, 200_000, 1, ["blocks"], lineup=lineup)
    return player


def leave_alone(player):
    player.shell.router.screen.patience_ms = 1000
    player.wait(2500)


def test_a_console_of_one_game_has_no_menu_of_games():
    player = console((["four"], "", ""))
    player.tap(A, B)
    assert (player["screen"], player["game"]) == ("options", "four")
    player.choose("settings")
    assert player["screen"] == "settings"
    player.tap(B)
    player.choose("new_game", "mode_computer")
    player.pause("quit")
    assert player["screen"] == "options"


@pytest.mark.parametrize(("games", "shown"), [(["four", "blocks"], "four"), (["blocks"], None)])
def test_no_game_that_is_left_out_is_demonstrated(games, shown):
    player = console((games, "", ""))
    leave_alone(player)
    assert (player["screen"], player["game"]) == ("attract" if shown else "asleep", shown)


def test_an_idle_game_runs_on_with_no_pause_no_sound_and_no_write():
    player = console(((), "rally", "rally"), Counting())
    frames = set()
    for _ in range(40):
        player.wait(10_000)
        assert (player["screen"], player["game"], player.buzzer.hertz) == ("idle", "rally", 0)
        frames.add(player["frame"])
    player.shell.close()
    assert (player.storage.writes, len(frames) > 20) == (0, True)
    player.tap(LEFT)
    assert player["screen"] == "menu"


def test_an_idle_game_that_does_not_fit_says_so_once_and_traps_nobody():
    player = console(IDLING, panel=(8, 8))
    leave_alone(player)
    assert "needs a panel" in player["error"]
    player.wait(61_000)
    assert player["screen"] == "asleep"
    player.tap(A)
    assert player["screen"] == "title"


@pytest.mark.parametrize("game", [None, "gomoku"])
def test_a_button_brings_back_what_was_there(game):
    player = console(IDLING)
    player.tap(A, RIGHT)
    if game:
        player.start(game)
        player.play((3, 3))
        player.tap(RIGHT)
    before, palette = player.state(), player.shell.stage.palette
    leave_alone(player)
    assert (player["screen"], player["game"]) == ("idle", "rally")
    player.tap(A)
    for key in ("screen", "game", "selected", "cursor", "board", "moves"):
        assert player[key] == before[key]
    assert player.display.palette == tuple(palette)


def test_an_action_game_that_was_left_comes_back_paused():
    player = console(IDLING)
    player.start("blocks")
    leave_alone(player)
    moves = player["moves"]
    assert player["screen"] == "idle"
    player.tap(A)
    assert (player["screen"], player["game"], player["moves"]) == ("pause", "blocks", moves)


def restart(player):
    """As the loop and a board do, when it is due."""
    player.shell.memory.alone = True
    for _ in range(200):
        player.wait(20)
        if player.shell.memory.restart_due:
            arcade, parts = player.shell.arcade, player.shell.console
            parts.note = arcade.names.index(arcade.latest) + arcade.memory.note
            player.shell.switch_off()
            player.shell = Shell(parts, 1, ["blocks"], IDLING)
            player.wait(500)
            return
    raise AssertionError("no restart came")


@pytest.mark.parametrize("size", [heap.SHORT, heap.SMALL])
def test_a_heap_that_wears_restarts_into_the_idle_game_and_back(size, monkeypatch):
    monkeypatch.setattr(heap, "_size", size)
    player = console(IDLING)
    player.start("four", "computer")
    player.play((2, 2))
    board = player["board"]
    player.shell.router.screen.patience_ms = 1000
    restart(player)
    assert (player["screen"], player["board"]) == ("idle", None)
    player.push(A)
    restart(player)
    assert (player["screen"], player["board"]) == ("game", board)


def test_a_match_that_is_only_in_memory_is_not_left_for_it():
    player = console(IDLING)
    player.start("four", "computer")
    player.shell.store.keep = lambda *_: False
    player.play((2, 2))
    leave_alone(player)
    assert player["screen"] == "asleep"
    player.tap(A)
    assert player["moves"] == 2
