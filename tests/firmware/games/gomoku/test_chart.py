import random
from array import array
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dotcade.engines import gomoku_patterns as patterns
from firmware.games.gomoku.chart import (
    FIVE,
    FORBIDDEN,
    KINDS,
    RIVALS,
    SHARP,
    STONE_LOG,
    WARM,
    Chart,
)
from firmware.games.gomoku.exact_chart import ExactChart
from firmware.games.gomoku.rules import Gomoku
from firmware.games.rows import DIRECTIONS

WORTHS = array("i", (at * at if at % 64 else 0 for at in range(192)))


def fives(line):
    """The empty places where one more stone makes five through the middle of a line of nine."""
    windows = (line[start : start + 5] for start in range(5))
    return {
        start + window.index(".")
        for start, window in enumerate(windows)
        if window.count("X") == 4 and "." in window
    }


def with_stone(line, at):
    return line[:at] + "X" + line[at + 1 :]


@cache
def shape(line):
    """By what further stones would lead to, which is not how the generator decides."""
    if "XXXXX" in line:
        return patterns.FIVE
    if fives(line):
        return patterns.OPEN_FOUR if len(fives(line)) > 1 else patterns.FOUR
    most = max(line[at : at + 5].count("X") * ("#" not in line[at : at + 5]) for at in range(5))
    if most < 2:
        return 0
    if most == 3:
        opens = any(".XXXX." in with_stone(line, at) for at in range(9) if line[at] == ".")
        return patterns.THREE if opens else patterns.SHUT_THREE
    # A two is as good as the places in which it could grow into an open four.
    sixes = (line[at : at + 6] for at in range(4))
    room = sum("#" not in six and six[1:5].count("X") == 2 == six.count("X") for six in sixes)
    return (0, patterns.WEAK_TWO, patterns.TWO, patterns.TWO)[room]


def codes_from_scratch(game):
    marks = {divmod(cell, game.width): stone for cell, stone in enumerate(game.cells)}
    codes = [0] * 800
    for (y, x), stone in marks.items():
        for dx, dy in () if stone else DIRECTIONS:
            line = [marks.get((y + step * dy, x + step * dx), 3) for step in range(-4, 5)]
            for side, letters in enumerate((".X##", ".#X#")):
                if side + 1 in line:
                    seen = with_stone("".join(letters[mark] for mark in line), 4)
                    codes[40 * y + 2 * x + side] += shape(seen)
    return [min(code, 255) for code in codes]


def sums_of(codes):
    kinds = [KINDS[code] for code in codes]
    worths = [WORTHS[RIVALS[kinds[point ^ 1]] + kind] for point, kind in enumerate(kinds)]
    return [sum(worths[0::2]), sum(worths[1::2])]


def assert_charted(chart, game):
    codes = codes_from_scratch(game)
    assert list(chart.codes) == codes
    assert chart.sums == sums_of(codes)
    for least, listed, count, shift in (
        (WARM, chart.warm, chart.warm_count, 1),
        (SHARP, chart.sharp, chart.sharp_count, 0),
    ):
        wanted = {point >> shift for point, code in enumerate(codes) if KINDS[code] >= least}
        assert count == len(listed) - 1 or wanted <= {point >> shift for point in listed[:count]}


def huddle(chance, game, count):
    """Empty cells around one spot, so that stones meet each other and often an edge."""
    x, y = chance.randrange(game.width), chance.randrange(game.height)
    free = [cell for cell, stone in enumerate(game.cells) if not stone]

    def distance(cell):
        return max(abs(cell % game.width - x), abs(cell // game.width - y)) + 4 * chance.random()

    return sorted(free, key=distance)[:count]


def check_placing_and_undoing(width, height, seed):
    chance, game, chart = (
        random.Random(seed),
        Gomoku(bytes((width, height))),
        Chart(WORTHS, 4 * STONE_LOG),
    )
    cells = huddle(chance, game, chance.randint(6, 60))
    for cell in cells[4:]:
        game.cells[cell] = chance.choice((1, 1, 2))
    sum(chart.sync(game))
    keys = []
    for cell in cells[:4]:
        assert_charted(chart, game)
        keys.append(chart.key)
        game.cells[cell] = chance.randint(1, 2)
        chart.place(cell // width * 40 + cell % width * 2 + game.cells[cell] - 1)
    assert_charted(chart, game)
    assert len({*keys, chart.key}) == 5
    for cell in cells[3::-1]:
        chart.undo()
        game.cells[cell] = 0
        assert chart.key == keys.pop()
    assert_charted(chart, game)


def test_the_tables_are_what_the_generator_writes():
    assert patterns.PATH.read_bytes() == patterns.tables()


def test_each_square_board_is_charted_as_from_scratch():
    for size in range(5, 21):
        check_placing_and_undoing(size, size, size)


@settings(deadline=None, max_examples=100)
@given(st.integers(5, 20), st.integers(5, 20), st.integers(0, 1 << 30))
def test_placing_and_undoing_agree_with_a_chart_from_scratch(width, height, seed):
    check_placing_and_undoing(width, height, seed)


def test_a_sync_follows_any_change_even_after_one_that_was_dropped():
    chance, chart, game = random.Random(1), Chart(WORTHS, 4 * STONE_LOG), Gomoku()
    for _ in range(120):
        for _ in range(2):
            if chance.random() < 0.1:
                game = Gomoku(bytes((chance.randint(5, 20), chance.randint(5, 20))))
            for cell in huddle(chance, game, 3):
                game.cells[cell] = chance.randint(1, 2)
            game.cells[chance.randrange(len(game.cells))] = 0
            for _ in zip(range(chance.randrange(40)), chart.sync(game), strict=False):
                pass
        sum(chart.sync(game))
        assert_charted(chart, game)


def makes_five(game, cell, stone):
    game.cells[cell] = stone
    won = bool(game._lines(cell))
    game.cells[cell] = 0
    return won


def assert_settled(chart, game):
    """Fives and fours are what the rules say, and nothing that they forbid looks allowed."""
    free = [cell for cell, stone in enumerate(game.cells) if not stone]
    for cell, stone in product(free, (1, 2)):
        point = cell // game.width * 40 + cell % game.width * 2 + stone - 1
        code = chart.codes[point]
        assert code == min(chart.look(point), 255) or KINDS[Chart.look(chart, point)] < SHARP
        chart.look(point)
        assert (FIVE in chart.shapes) == makes_five(game, cell, stone)
        if stone == 1 and game.forbidden(cell):
            assert code == FORBIDDEN
        elif code != FORBIDDEN and FIVE not in chart.shapes and any(chart.shapes):
            found = array("i", range(16))
            gaps = found[: chart.follow(point, FIVE, found, 0)]
            before = {other for other in free if makes_five(game, other, stone)}
            game.cells[cell] = stone
            after = {other for other in free if other != cell and makes_five(game, other, stone)}
            game.cells[cell] = 0
            assert {
                gap // 40 * game.width + gap % 40 // 2 for gap in gaps
            } - before == after - before
    assert chart.sums == sums_of(chart.codes)


@pytest.mark.parametrize("rule", ["standard", "renju"])
def test_the_exact_chart_agrees_with_the_rules(rule):
    chance, chart = random.Random(2), ExactChart(WORTHS, 4 * STONE_LOG)
    for _ in range(25):
        game = Gomoku(bytes((9, 6)), rule=rule)
        cells, main = chance.sample(range(54), 30), chance.randint(1, 2)
        for cell in cells[3:]:
            stone = chance.choice((main, main, main, 3 - main))
            game.cells[cell] = 0 if makes_five(game, cell, stone) else stone
        sum(chart.sync(game))
        root = bytes(chart.codes), list(chart.sums)
        for cell in cells[:3]:
            point = cell // 9 * 40 + cell % 9 * 2 + main - 1
            game.cells[cell] = main
            chart.place(point)
            left = chart.sharp_count
            while left:
                chart.spent()
                left = chart.settle(point, left)
        assert_settled(chart, game)
        for _ in range(3):
            chart.undo()
        assert (chart.codes, chart.sums) == root
