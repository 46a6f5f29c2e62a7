import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.games.four.rules import Four
from firmware.games.gomoku.rules import Gomoku


def all_lines(width, height, need):
    for y in range(height):
        for x in range(width):
            for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
                line = [(x + dx * step, y + dy * step) for step in range(need)]
                if all(0 <= x < width and 0 <= y < height for x, y in line):
                    yield [y * width + x for x, y in line]


def judge(rules):
    """The result and the winning cells, by looking at every line."""
    cells = rules.cells
    lines = all_lines(rules.width, rules.height, rules.need)
    won = [line for line in lines if cells[line[0]] and len({cells[at] for at in line}) == 1]
    if won:
        return ("first", "second")[cells[won[0][0]] - 1], {cell for line in won for cell in line}
    return (None if 0 in cells else "draw"), set()


def agrees_with_the_judge(rules, order):
    history = []
    for move in order:
        history.append((move, bytes(rules.cells), rules.turn))
        assert rules.legal(move)
        rules.play(move)
        assert not rules.legal(move)
        assert (rules.result, set(rules.line)) == judge(rules)
        if rules.result:
            break
    assert not any(rules.legal(move) for move in range(len(rules.cells)))
    for move, cells, turn in reversed(history):
        assert rules.take_back(move)
        assert (rules.cells, rules.turn, rules.result) == (cells, turn, None)


def test_four_has_28_lines():
    assert len(list(all_lines(5, 5, Four().need))) == 28


@given(st.permutations(range(25)))
def test_four_agrees_with_a_brute_force_judge(order):
    agrees_with_the_judge(Four(), order)


@given(st.integers(5, 7), st.integers(5, 7), st.randoms(use_true_random=False))
def test_gomoku_agrees_with_a_brute_force_judge(width, height, random):
    order = random.sample(range(width * height), width * height)
    agrees_with_the_judge(Gomoku(bytes((width, height))), order)


def test_six_in_a_line_wins():
    rules = Gomoku()
    for own, other in zip((0, 1, 2, 4, 5), (100, 102, 104, 106, 108), strict=True):
        rules.play(own)
        rules.play(other)
    rules.play(3)
    assert (rules.result, sorted(rules.line)) == ("first", [0, 1, 2, 3, 4, 5])


def test_a_line_does_not_wrap_round_the_edge():
    rules = Gomoku()
    for own in (17, 18, 19, 20, 21):
        rules.play(own)
        rules.play(own * 2 + 200)
    assert rules.result is None


@pytest.mark.parametrize("move", [-1, 400, 65535])
def test_a_move_off_the_board_is_illegal(move):
    assert not Gomoku().legal(move)


@pytest.mark.parametrize("setup", [b"\x04\x05", b"\x15\x14", b"\x05", b"\x04\x05\x00"])
def test_gomoku_refuses_other_sizes(setup):
    with pytest.raises(ValueError, match="5 to 20"):
        Gomoku(setup)
