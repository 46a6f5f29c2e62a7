"""The emulator under real CircuitPython: pytest THIS_FILE --uf2 FILE --bootrom FILE."""

import pytest

from simulator.pico import EmulatedPico


@pytest.fixture
def running(pico_images):
    def make(source, **options):
        files = {"code.py": f"import time; time.sleep(0.2)\n{source}".encode()}
        return EmulatedPico(*pico_images, files=files, running=False, top_speed=None, **options)

    return make


def test_the_nvm_outlasts_a_reset_and_a_power_cut(running):
    source = """
import microcontroller as m
m.nvm[0] += 1
print("start", m.nvm[0])
time.sleep(0.2)
if m.nvm[0] == 1: m.reset()
"""
    with running(source, nvm=b"\0") as pico:
        assert pico.wait_for("start 2")
        pico.power_cut()
        assert pico.wait_for("start 3")


def test_taken_heap_is_missing(running):
    source = "import gc; gc.collect(); print('free', gc.mem_free(), 'bytes')"
    free = []
    for kilobytes in (0, 28):
        with running(source, take_heap_kb=kilobytes) as pico:
            assert pico.wait_for("bytes")
            free.append(int(pico.printed().split("free ")[1].split()[0]))
    assert 26 * 1024 < free[0] - free[1] < 30 * 1024


def test_joined_uarts_carry_every_byte_at_their_rate(running):
    opening = "import board, busio; u = busio.UART(board.GP0, board.GP1, baudrate=115200)\n"
    asks = """
time.sleep(0.1)
began = time.monotonic_ns()
for n in range(100):
    u.write(bytes(range(n, n + 50)))
    assert u.read(50) == bytes(range(n, n + 50))
print("took", (time.monotonic_ns() - began) // 1000000, "ms")
"""
    echoes = "while True: u.write(u.read(50) or b'')"
    with running(opening + asks) as first, running(opening + echoes, beside=first) as second:
        first.join_uarts(second)
        assert first.wait_for(" ms"), first.printed()
        took = int(first.printed().split("took ")[1].split()[0])
        assert 2 * 5000 / 11.52 < took < 2500


def test_short_sleeps_always_end(running):
    with running("for n in range(5000): time.sleep(0.001 + n % 7 / 5000)\nprint('woke')") as pico:
        assert pico.wait_for("woke", 20_000)
