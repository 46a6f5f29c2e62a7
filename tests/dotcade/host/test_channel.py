"""A wire that is noisy, cut or dead, and a board that is not running the firmware."""

import os
import random
import select
import socket
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dotcade.host import channel
from dotcade.host.channel import BoardError, Listener, Reply
from dotcade.link import connect
from firmware.host import wire
from hal.buttons import RIGHT, A
from simulator.headless import headless
from tests.processes import stand_in

TITLE = "\x1b]0;🐍code.py | 9.2.8\x1b\\".encode()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(channel, "PATIENCE", 0.3)


@pytest.fixture
def quick_to_resend(monkeypatch):
    monkeypatch.setattr(channel, "RESEND", 0.05)


def relay(host, port, spoil=lambda data: data):
    with socket.create_connection(("127.0.0.1", port)) as board:
        board.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while True:
            for end in select.select([host, board], [], [])[0]:
                data = end.recv(4096)
                if not data:
                    return
                (board if end is host else host).sendall(spoil(data))


@given(st.lists(st.binary() | st.just(TITLE) | st.just(b"\n#<")), st.integers(0, 40))
def test_a_reply_is_heard_after_any_bytes_and_with_a_title_inside_it(noise, at):
    line = wire.encode(wire.REPLY, [5, 0, 1, "да", None]).replace("\n", "\r\n").encode()
    listener = Listener()
    heard = [item for data in noise for item in listener.feed(data)]
    for byte in line[: at + 2] + TITLE + line[at + 2 :]:
        heard += listener.feed(bytes([byte]))
    assert [item for item in heard if isinstance(item, Reply)] == [Reply(5, 0, 1, "да", None)]
    assert all(item.isprintable() for item in heard if isinstance(item, str))


@pytest.mark.usefixtures("quick_to_resend")
def test_a_script_is_exact_over_a_wire_that_spoils_every_fourth_packet(shared_process, serve):
    dice, spoiled = random.Random(1), []

    def spoil(data):
        if dice.randrange(4):
            return data
        spoiled.append(data)
        at = dice.randrange(len(data))
        return data[:at] + dice.choice([b"", TITLE, dice.randbytes(5)]) + data[at + 1 :]

    with serve(lambda host: relay(host, shared_process.port, spoil)) as url, connect(url) as board:
        local = headless(board.profile, 4)
        with board.script(4) as linked:
            for target in (local, linked):
                target.start("gomoku", "friend")
                for button in (RIGHT, RIGHT, A) * 5:
                    target.press(button)
            assert linked.state() == local.state()
            assert linked.pixels() == local.pixels()
    assert len(spoiled) > 5


@pytest.mark.usefixtures("quick_to_resend")
@pytest.mark.parametrize("mode", ["any key", "prompt", "raw"])
def test_a_board_at_its_repl_is_restarted(shared_process, serve, mode):
    def repl(host):
        state = mode
        while byte := host.recv(1):
            if state == "any key" or byte == b"\x02":
                state = "prompt"
                host.sendall(b"\r\nAdafruit CircuitPython 9.2.8\r\n" + TITLE + b">>> ")
            elif state == "prompt" and byte == b"\x04":
                host.sendall(b"\r\nsoft reboot\r\n" + TITLE + b"Dotcade: starting\r\n")
                return relay(host, shared_process.port)
            elif state == "prompt" and byte != b"\n":
                host.sendall(b"\r\n>>> " if byte == b"\r" else byte)
        return None

    with serve(repl) as url, connect(url) as board:
        assert board.name == "pico-ws2812-16"


@pytest.mark.usefixtures("impatient", "quick_to_resend")
def test_another_program_is_reported_and_never_interrupted(serve):
    received = bytearray()

    def chatter(host):
        while data := host.recv(4096):
            received.extend(data)
            host.sendall(b"temperature 21.5\r\n")

    with (
        serve(chatter) as url,
        pytest.raises(BoardError, match=r"no Dotcade answers.*dotcade flash"),
        connect(url),
    ):
        pass
    assert b"hello" in received and b"\x03" not in received


@pytest.mark.parametrize("port", ["/no/such/port", "nonsense://1", "socket://127.0.0.1:x", ""])
def test_a_port_that_cannot_be_opened(port):
    with pytest.raises(BoardError, match="cannot open"), connect(port):
        pass


def test_unplugging_in_a_long_step():
    with stand_in() as process, connect(process.url) as board, board.script(1) as target:
        target.after_frame = process.kill
        with pytest.raises(BoardError, match="lost the board"):
            target.wait(3_600_000)


@pytest.mark.parametrize(
    ("last_words", "message"),
    [(b"", "stopped answering"), (b"\r\nDotcade: starting\r\n", "restarted")],
)
def test_a_board_that_hangs_or_restarts(shared_process, serve, monkeypatch, last_words, message):
    cut = []

    def spoil(data):
        return last_words if cut and b"#<" in data else data

    with serve(lambda host: relay(host, shared_process.port, spoil)) as url, connect(url) as board:
        cut.append(True)
        monkeypatch.setattr(channel, "PATIENCE", 0.3 if not last_words else 5)
        with pytest.raises(BoardError, match=message):
            board.free()


def test_a_slow_emulator_is_given_time_in_proportion(serve, monkeypatch):
    def emulator(host):
        lines, answered = wire.Lines(), set()
        while data := host.recv(4096):
            for line in lines.feed(data.decode()):
                request = wire.decode(wire.REQUEST, line)
                if request and request[0] not in answered:
                    answered.add(request[0])
                    ms = {"spin": 100, "import": 200}.get(request[1], 0)
                    time.sleep(5 * ms / 1000)
                    host.sendall(wire.encode(wire.REPLY, [request[0], 0, ms, ms, None]).encode())

    with serve(emulator) as url:
        host = channel.Channel(url)
        host.measure_pace()
        monkeypatch.setattr(channel, "PATIENCE", 0.6)
        assert host.call("import") == 200
        host.close()


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_serial_device(shared_process):
    controller, device = os.openpty()

    class Terminal:
        def fileno(self):
            return controller

        def recv(self, size):
            try:
                return os.read(controller, size)
            except OSError:
                return b""

        def sendall(self, data):
            os.write(controller, data)

    wiring = threading.Thread(target=relay, args=(Terminal(), shared_process.port), daemon=True)
    wiring.start()
    with connect(os.ttyname(device)) as board:
        assert board.games == ["battleship", "four", "gomoku"]
    os.close(device)
    wiring.join(5)
    os.close(controller)
