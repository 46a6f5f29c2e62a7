import pytest

from firmware.games.gomoku.rules import Gomoku
from firmware.games.rows_position import arrange
from tests.pictured import position

# Each agrees with Rapfi. The star is the move in question.
RENJU = {
    "six": ("XX*XXX", "overline"),
    "nine": ("XXXX*XXXX", "overline"),
    "five beside six": ("XX*XXX ..X ..X ..X ..X", None),
    "five beside two threes": (". . ..X ...XX .XXX*X ....X", None),
    "two shut fours": ("*XXX X X X", "two_fours"),
    "two fours on a line, one apart": ("X.X*X.X", "two_fours"),
    "two fours on a line, two apart": ("XX.X*.XX", "two_fours"),
    "two fours on a line, three apart": ("XXX.*.XXX", "two_fours"),
    "a straight four is one": (".XX*X", None),
    "a four that can only be six": ("*XXX.X X X X", None),
    "a four and a three": (". . ..*XXXO ..X ..X", None),
    "a four and two threes": (". . ..*XXXO ..XX ..X.X", "two_threes"),
    "two threes": (". . ..*XX ..X ..X", "two_threes"),
    "two split threes": (". .*.XX . .X .X", "two_threes"),
    "a three shut by a stone": (". . .O*XX ..X ..X", None),
    "a three shut by the edge": (". . *XX X X", None),
    "a three without room": (". . O.*XX.O ..X ..X", None),
    "a three whose fours could be sixes": (". . X..*XX..X ...X ...X", None),
    "a three whose straight four is two fours": (". .*.XX ...X .X..X .X...X", None),
    "a three whose straight four makes five": ("..X .*.XX ..X .XX .XX", None),
    "three questions deep, forbidden": (". . . . ........X*X .......XX .......X.X", "two_threes"),
    "three questions deep": (". . . . ......X .......X.X .........XX .........* ......X", None),
    "four deep, forbidden": (". . . . ......XX* ....XX .....XX.X .....X", "two_threes"),
    "four deep": (". . . ...........X ........XX.* ...........X ........X.X.X .........X", None),
    "five deep, forbidden": (
        ". . . . ........X*.X . ..........XX ........XX..X ..........X",
        "two_threes",
    ),
    "five deep": (". . . . . ........X .....XXX.X .....X..X ......*.XX .......X", None),
}


@pytest.mark.parametrize("case", RENJU)
def test_what_renju_forbids(case):
    rows, foul = RENJU[case]
    game, (star,) = position(rows, rule="renju")
    before = bytes(game.cells)
    assert (game.refusal(star), game.legal(star), game.cells) == (foul, not foul, before)


@pytest.mark.parametrize(("turn", "rule"), [(1, "renju"), (0, "standard"), (0, "freestyle")])
def test_nobody_else_is_forbidden_anything(turn, rule):
    for rows, _ in RENJU.values():
        game, (star,) = position(rows, turn, rule)
        assert game.legal(star) and game.refusal(star) is None


@pytest.mark.parametrize(
    ("rule", "rows", "turn", "result"),
    [
        ("freestyle", "XX*XXX", 0, "first"),
        ("standard", "XX*XXX", 0, None),
        ("standard", "OO*OOO", 1, None),
        ("standard", "XX*XXX ..X ..X ..X ..X", 0, "first"),
        ("renju", "XX*XX", 0, "first"),
        ("renju", "OO*OOO", 1, "second"),
    ],
)
def test_which_lines_win(rule, rows, turn, result):
    game, (star,) = position(rows, turn, rule)
    game.play(star)
    assert game.result == result
    assert len(game.line) == (0 if not result else 5 if "..X" in rows else len(rows))


def test_a_move_off_the_board_or_on_a_stone_is_illegal_without_a_reason():
    game = Gomoku(size="15", rule="renju")
    game.play(0)
    game.play(1)
    assert [(game.legal(move), game.refusal(move)) for move in (-1, 0, 225)] == [(False, None)] * 3


def test_renju_is_drawn_when_only_forbidden_cells_are_left():
    game = Gomoku(bytes((6, 5)), rule="renju")
    rows = "XX.XXX OOXOOX XXOXXO OOXOOX OXOXO."
    arrange(game, bytes(map(".XO".index, rows.replace(" ", ""))), 1)
    game.play(29)
    assert game.result == "draw"
    game.take_back(29)
    assert game.legal(2)


@pytest.mark.parametrize("options", [{"size": "21"}, {"size": "big"}, {"rule": "caro"}])
def test_options_that_are_not_played_are_refused(options):
    with pytest.raises(ValueError):
        Gomoku(**options)
