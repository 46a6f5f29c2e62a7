import pytest

from benchmarks.frames import CURSOR_LIMIT, FRAME_LIMIT, PROFILES, worst_frames


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("game", ["battleship", "four", "gomoku"])
@pytest.mark.parametrize(("mode", "moves"), [("friend", 40), ("computer", 4)])
def test_frames_stay_within_their_lines(profile, game, mode, moves):
    cursor, frame = worst_frames(profile, game, mode, "normal", moves)
    assert 0 < cursor <= CURSOR_LIMIT
    assert frame <= FRAME_LIMIT
