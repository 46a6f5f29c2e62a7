"""The desktop's lines, on loopback sockets and pseudo-terminals of the tests' own."""

import os
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from boards.profile import ProfileError
from dotcade.checkup import suite
from hal.drivers.serial_line import SerialLine
from hal.drivers.system_clock import SystemClock
from hal.drivers.tcp_line import TAKEN, WRONG_CODE, JoiningLine, ListeningLine
from tests.profiles import own_profile

HOST = "127.0.0.1"


class Hurried(SystemClock):
    """Real time, which a test can skip ahead."""

    skipped = 0

    def now(self):
        return super().now() + self.skipped


class Network:
    def __init__(self, stack):
        self.clock, self.stack, self.lines = Hurried(), stack, []

    def add(self, line):
        self.stack.callback(line.deinit)
        self.lines.append(line)
        return line

    def listen(self, code="", port=0):
        listener = self.add(ListeningLine(HOST, port, code, self.clock))
        self.port = listener.port
        return listener

    def join(self, code=""):
        return self.add(JoiningLine(HOST, self.port, code, self.clock))

    def stranger(self, words=b""):
        sock = self.stack.enter_context(socket.create_connection((HOST, self.port), 5))
        sock.sendall(words)
        return sock

    def until(self, condition):
        for _ in range(1000):
            for line in self.lines:
                assert line.read().strip() == b""
            if condition():
                return
            self.clock.skipped += 10
            time.sleep(0.001)
        raise AssertionError("it never happened")


@pytest.fixture
def network():
    with ExitStack() as stack:
        yield Network(stack)


@pytest.mark.parametrize("order", [1, -1])
def test_either_end_of_a_connection_is_a_line(network, order):
    listener, joiner = network.listen(), network.join()
    network.until(lambda: joiner.connected)
    assert (listener.side, joiner.side) == (0, 1)
    one, other = (listener, joiner)[::order]
    suite.check_line(one, other.write, other.read)


def test_strangers_neither_reach_the_console_nor_keep_the_player_out(network):
    listener = network.listen("SECRET")
    for words in (b"GET / HTTP/1.1\r\n\r\n", b"\xff" * 5000, b"DOTCADE", b"DOTCADE \n~Dabc\n"):
        network.stranger(words)
    for _ in range(40):
        network.stranger()
    network.stranger().close()
    guesser = network.join("SECRES")
    network.until(lambda: guesser.answer == WRONG_CODE)
    assert not listener.connected
    player = network.join("SECRET")
    network.until(lambda: player.connected)


def test_a_second_player_waits_until_the_first_has_gone_silent(network):
    network.listen()
    first = network.join()
    network.until(lambda: first.connected)
    second = network.join()
    began = network.clock.now()
    network.until(lambda: network.clock.now() - began > 7000)
    assert (first.connected, second.connected, second.answer) == (True, False, TAKEN)
    network.lines.remove(first)  # Its socket stays open, as after a power cut.
    network.until(lambda: second.connected)


def test_the_joiner_finds_a_listener_that_has_started_again(network):
    listener, joiner = network.listen(), network.join()
    network.until(lambda: joiner.connected)
    network.lines.remove(listener)
    listener.deinit()
    network.until(lambda: not joiner.connected)
    joiner.write(b"lost")
    network.listen(port=network.port)
    network.until(lambda: joiner.connected)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_serial_device_is_a_line_and_may_be_pulled_out_and_put_back(tmp_path):
    device, clock = tmp_path / "tty", Hurried()

    def plug():
        far, near = os.openpty()
        os.set_blocking(far, False)
        device.unlink(missing_ok=True)
        device.symlink_to(os.ttyname(near))
        os.close(near)
        return far

    def received():
        with suppress(BlockingIOError):
            return os.read(far, 1000)
        return b""

    far = plug()
    line = SerialLine(str(device), clock)
    for _ in range(2):
        suite.check_line(line, lambda data: os.write(far, data), received)  # noqa: B023
        os.close(far)
        device.unlink()
        line.write(b"lost")
        assert line.read() == b""
        far = plug()
        clock.skipped += 1000
    line.deinit()
    os.close(far)


@pytest.mark.parametrize(
    ("base", "tx", "rx", "fault"),
    [
        ("pico-ws2812-16", "GP9", "GP13", "line.tx_pin: GP9 is no UART's TX; free for it: GP4, "),
        ("pico-ws2812-16", "GP12", "GP9", "another UART than GP12; free for it: GP1, GP13$"),
        ("pico-hub75", "GP28", "GP17", "already used by buttons.down; free for it: none"),
        ("pi-ws2812", "D14", "D4", "line.rx_pin: D4 is no UART's RX; free for it: D15"),
    ],
)
def test_a_profile_is_told_which_pins_a_uart_has(tmp_path, base, tx, rx, fault):
    with pytest.raises(ProfileError, match=fault):
        own_profile(tmp_path, base, f'[line]\ntx_pin = "{tx}"\nrx_pin = "{rx}"')
