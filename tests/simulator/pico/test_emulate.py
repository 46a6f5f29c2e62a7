"""The command and the class, on a stand-in for the two files that cannot be shipped."""

import socket
import struct
import zlib

import pytest
from PIL import Image

from boards.profile import load_profile
from dotcade.flashing import uf2
from simulator.pico import EmulatedPico
from simulator.pico.wiring import heap_lacking_kb
from tests import needs
from tests.commands import dotcade

RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59
BANNER = b"Adafruit CircuitPython 9.2.8 on raspberry_pi_pico\0"
# Turns UART0 on at 115,200 baud, then sends back each byte that it gets, plus one.
ECHO = struct.pack(
    "<12H2I",
    *(0x4805, 0x2144, 0x6241, 0x4905, 0x6301),  # r0 = UART0; the divisor; enable
    *(0x6981, 0x06C9, 0xD4FC),  # Until the receiver is not empty
    *(0x6801, 0x3101, 0x6001, 0xE7F8),
    *(0x40034000, 0x301),
)


def image(banner=BANNER, family=RP2040):
    return uf2.encode({0x10000000: (ECHO + banner).ljust(512, b"\0")}, family)


@pytest.fixture
def files(tmp_path, monkeypatch):
    needs.program("node")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cp.uf2").write_bytes(image())
    words = [0] * 4 + [0x01754D] + [0] * 4091
    (tmp_path / "rom.ts").write_text(", ".join(f"{word:#010x}" for word in words))
    (tmp_path / "drive").mkdir()
    return tmp_path / "cp.uf2", tmp_path / "rom.ts"


def emulate(*options):
    return dotcade(
        "emulate", "--uf2", "cp.uf2", "--bootrom", "rom.ts", "--drive", "drive", *options
    )


def test_a_run_leaves_its_picture_and_its_nvm(files, tmp_path):
    nvm = zlib.compress(bytes(range(256))).ljust(4096, b"\x01")
    (tmp_path / "nvm").write_bytes(nvm)
    done = emulate("--seconds", "0.03", "--press", "1:a:5", "--shot", "20:a.png", "--nvm", "nvm")
    assert (done.status, done.err) == (0, "")
    assert Image.open("a.png").size == (640, 320)
    assert (tmp_path / "nvm").read_bytes() == nvm


@pytest.mark.parametrize(
    ("name", "data", "options", "words"),
    [
        ("cp.uf2", None, [], "circuitpython.org/board/raspberry_pi_pico"),
        ("cp.uf2", b"<html>", [], "not a whole UF2"),
        ("cp.uf2", image()[:512], [], "cut short"),
        ("cp.uf2", image(family=RP2350), [], "not for a first Raspberry Pi Pico"),
        ("cp.uf2", image(b"MicroPython v1.24"), [], "is MicroPython"),
        ("cp.uf2", image(BANNER.replace(b"9.2", b"8.2")), [], "is CircuitPython 8.2.8"),
        ("cp.uf2", image(BANNER.replace(b"pico", b"pico_w")), [], "a plain Raspberry Pi Pico"),
        ("rom.ts", None, [], "demo/bootrom.ts from https://github.com/wokwi/rp2040js"),
        ("rom.ts", b"<html>0x12345678", [], "not an RP2040's boot ROM"),
        ("nvm", b"my notes", ["--nvm", "nvm"], "not a Pico's nvm"),
        ("drive/big", bytes(1 << 20), [], "do not fit"),
        ("x", b"", ["--board", "matrixportal-s3"], "only a first Pico"),
        ("x", b"", ["--press", "soon:a"], "not like 6000:a"),
        ("x", b"", ["--press", "1:z:1"], "no button 'z'; it has up, down"),
        ("x", b"", ["--shot", "9000:a.png"], "ends before"),
        ("x", b"", ["--take-heap", "28"], "code.py"),
        ("x", b"", ["--until", "hello"], "did not print 'hello'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_gets_one_line(files, tmp_path, name, data, options, words):
    path = tmp_path / name
    path.unlink() if data is None else path.write_bytes(data)
    done = emulate("--seconds", "0.01", *options)
    assert done.status != 0
    assert words in done.err and done.err.count("\n") == 1
    assert data is None or path.read_bytes() == data


def test_what_is_missing_is_named_with_its_source(files, monkeypatch):
    assert "needs --uf2 FILE; get CircuitPython" in dotcade("emulate").err
    assert "needs --bootrom FILE; get demo/" in dotcade("emulate", "--uf2", "cp.uf2").err
    monkeypatch.setenv("PATH", "")
    assert "nodejs.org" in emulate().err


def test_a_port_in_use_is_named(files):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"cannot listen on port {port}" in emulate("--listen", port).err


def test_a_served_uart_and_the_flash_outlast_a_power_cut(files):
    with EmulatedPico(*files, load_profile("pico-ws2812-16"), {}, nvm=b"kept") as pico:
        with socket.create_connection(("127.0.0.1", pico.serve_uart()), timeout=30) as line:
            for _ in range(2):
                pico.wait(5)
                line.sendall(b"HAL")
                assert line.makefile("rb").read(3) == b"IBM"
                pico.power_cut()
        assert pico.nvm() == b"kept".ljust(4096, b"\xff")


def test_picos_beside_each_other_keep_time(files):
    with EmulatedPico(*files, files={}, running=False) as first:
        first.wait(3)
        with EmulatedPico(*files, files={}, beside=first) as second:
            first.join_uarts(second)
            second.wait(10)
            assert (round(first.ms), round(second.ms)) == (13, 10)


def test_a_build_for_a_pico_w_alone_runs_with_that_boards_heap():
    builds = ("picow-ws2812-16", "pico-max7219", "pico-hub75")
    assert [heap_lacking_kb(load_profile(name)) for name in builds] == [38, 0, 0]
