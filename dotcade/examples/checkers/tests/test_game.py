"""Run these with `pytest`. A Player works the real console, with no window and no waiting."""

from pathlib import Path

from dotcade.kit.testing import Player

GAME = Path(__file__).parent.parent


def move(player, *cells):
    for cell in cells:
        player.do(f"goto {cell}", "press a", "settle")


def test_the_computer_answers():
    player = Player(GAME)
    move(player, "2 5", "3 4")
    assert player.state["board"][3].count("o") == 1


def test_a_jump_is_forced_and_takes_the_piece():
    player = Player(GAME, mode="friend")
    move(player, "2 5", "3 4", "5 2", "4 3")
    move(player, "0 5", "1 4")
    assert player.state["moves"] == 2
    move(player, "3 4", "5 2")
    assert "".join(player.state["board"]).count("o") == 11


def test_the_rules_allow_as_many_games_as_the_books_say():
    def games(rules, turns):
        if not turns:
            return 1
        count, before = 0, (bytes(rules.board), rules.turn, rules.allowed)
        for each in rules.moves():
            rules.play(each)
            count += games(rules, turns - (rules.turn != before[1]))
            rules.board[:], rules.turn, rules.allowed = before
        return count

    assert [games(Player(GAME).rules, turns) for turns in (1, 3, 5)] == [7, 302, 7361]
