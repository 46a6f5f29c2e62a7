"""How far play can be ahead of what a power cut would leave."""

import pytest

from benchmarks.chips import CHIPS, Samd51
from dotcade.kit.added import mount
from firmware.saves.store import Store
from hal.buttons import RIGHT, A
from tests.dotcade.kit.games import PROBE, write_game
from tests.player import Player

every_chip = pytest.mark.parametrize("model", CHIPS.values(), ids=CHIPS)


def stored_moves(chip, game):
    record = Store(chip.with_blocks(chip.blocks).storage()).load("game:" + game)
    return record.skipped + len(record.moves) if record else 0


def place_a_stone(player):
    player.press(RIGHT)
    player.press(A)


@every_chip
def test_a_position_that_has_stood_for_five_seconds_is_stored(model):
    chip = model()
    player = Player((8, 8), storage=chip.storage())
    player.start("gomoku", "friend")
    for moves in range(1, 4):
        place_a_stone(player)
        player.wait(4500)
        assert stored_moves(chip, "gomoku") == player["moves"] == moves


@every_chip
def test_steady_play_is_never_30_seconds_ahead(model):
    chip = model()
    store = Store(chip.storage())
    for second in range(100):
        store.put("clock", bytes([second]))
        for _ in range(10):
            store.pass_time(100)
        stored = Store(chip.with_blocks(chip.blocks).storage()).get("clock") or b"\0"
        assert second - stored[0] < 28
    assert chip.erases() <= 4


@pytest.mark.parametrize("held", [False, True])
@every_chip
def test_nor_is_a_real_time_match(model, held, tmp_path):
    mount([write_game(tmp_path / "probe", PROBE)])
    chip = model()
    player = Player((16, 16), storage=chip.storage(), added=["probe"])
    player.start("probe")
    if held:
        player.push(RIGHT)
    for _ in range(66):
        player.wait(1000)
        ahead = player["moves"] - stored_moves(chip, "probe")
        assert ahead * player.match.game.tick_ms < (29_000 if held else 25_000)
    assert player["moves"] > 1000 and player["notice"] is None


def test_fragile_flash_waits_for_a_quiet_moment():
    chip = Samd51()
    chip.writable = False
    store = Store(chip.storage())
    store.put("a", b"1")
    store.pass_time(60_000)
    assert not chip.writes
