import pytest

from boards.profile import load_profile
from hal.buttons import RIGHT
from simulator.headless import headless
from simulator.lines import LineCounter
from simulator.meter import Meter

PICO = load_profile("pico-hub75")


def test_a_frames_time_is_its_lines_at_the_chips_speed():
    counted, metered = headless(PICO, 1), headless(PICO, 1)
    for remote in (counted, metered):
        remote.start("four")
        remote.push(RIGHT)
    counted.clock.sleep(20)
    with LineCounter() as lines:
        counted.shell.respond()  # The half of a frame that a player waits for.
    meter = Meter(PICO, metered.shell)
    with meter.frame():
        metered.wait(20)
    heading, *rows = meter.rows(*metered.pixels())
    ms, thought, current = (float(value.split()[0]) for _, value, _ in rows)
    assert heading[0] == "Estimates for the RP2040"
    assert 0 < ms == pytest.approx(1000 * lines.count / PICO.speed, abs=0.1)
    assert thought == 0
    assert current == PICO.milliamps(*counted.pixels())


def test_a_thought_reads_the_same_however_fast_the_window_runs_it():
    def last_thought(work):
        remote = headless(PICO, 1, work_per_frame=work)
        remote.start("battleship")
        remote.shell.router.screen.act("hint")
        meter = Meter(PICO, remote.shell)
        while remote.shell.thinking():
            with meter.frame():
                remote.wait(20)
        frame, thought = (float(row[1].split()[0]) for row in meter.rows(*remote.pixels())[1:3])
        assert frame < 50
        return thought

    assert 0 < last_thought(10**7) == pytest.approx(last_thought(None), rel=0.1)


def test_a_capped_current_is_flagged():
    profile = load_profile("pico-ws2812-16")
    meter = Meter(profile, headless(profile, 1).shell)
    limit = profile.panel.max_milliamps
    assert meter.rows(bytes(256), [0xFFFFFF])[-1] == ("LED current", f"{limit} mA, capped", True)
    assert meter.rows(bytes(256), [0])[-1] == ("LED current", "256 mA", False)
