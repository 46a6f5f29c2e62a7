import pytest

from boards.profile import load_profile
from hal.clock import elapsed


@pytest.fixture
def serial(pico):
    return pico.boot(load_profile("pico-hub75")).serial


def test_noise_and_half_a_letter_neither_block_nor_raise(pico, serial):
    pico.usb.incoming += b"ok\xff\x00\xd0"
    assert serial.read() == "ok?\0?"


def test_lines_end_as_a_terminal_needs(pico, serial):
    serial.write("a\nb\n")
    assert pico.usb.outgoing == b"a\r\nb\r\n"


def test_text_is_dropped_when_nobody_is_connected(pico, serial):
    pico.usb.connected = False
    serial.write("lost")
    assert pico.usb.outgoing == b""


def test_a_host_that_stops_reading_delays_the_game_once(pico, serial):
    pico.usb.host_reads = False
    before = pico.ms
    for _ in range(20):
        serial.write("lost")
    assert elapsed(before, pico.ms) < 300
    pico.usb.host_reads = True
    serial.write("x" * 200)
    assert pico.usb.outgoing == b"x" * 200
