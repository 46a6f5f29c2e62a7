"""`dotcade run` and `dotcade play` with a line, between real processes on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from dotcade import ROOT
from dotcade.files import read_game
from dotcade.playing import lines
from dotcade.scripts import linked
from firmware.games.battleship.fleet import LENGTHS, Harbour
from tests.commands import refusal

FLEET = bytes([0, 20, 24, 40, 43, 46, 60, 62, 64, 66])


class Desk:
    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack

    def run(self, steps, *flags):
        process = subprocess.Popen(
            [sys.executable, "-m", "dotcade", "run", "-", *map(str, flags)],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            text=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        process.stdin.write("\n".join(steps))
        process.stdin.close()
        return process

    def listen(self, steps, *flags):
        process = self.run(steps, "--listen", 0, *flags)
        self.address = re.search(r"--join (\S+)", process.stderr.readline())[1]
        return process

    def join(self, steps, *flags):
        return self.run(steps, "--join", self.address, *flags)


@pytest.fixture
def desk(tmp_path):
    with ExitStack() as stack:
        yield Desk(tmp_path, stack)


def last_state(process):
    assert process.wait(60) == 0, process.stderr.read()
    return json.loads(process.stdout.read().splitlines()[-1])


def failure(process):
    assert process.wait(60) == 1
    (line,) = process.stderr.read().splitlines()
    return line


def playing(*cells):
    return [step for x, y in cells for step in (f"goto {x} {y}", "press a", "settle")]


def row(y, length):
    return playing(*((x, y) for x in range(length)))


def test_the_listener_moves_first_and_a_stranger_does_not_put_it_off(desk):
    start = "start four mode=link"
    listener = desk.listen([start, *row(0, 4), 'expect screen "over"', "state"])
    host, port = desk.address.split(":")
    assert host == "127.0.0.1"
    with socket.create_connection((host, port)) as stranger:
        stranger.sendall(b"GET / HTTP/1.1\r\n")
        joiner = desk.join([start, "settle", *row(1, 3), "state"], "--board", "pico-ws2812-16")
        for state in map(last_state, (listener, joiner)):
            assert (state["board"][:2], state["result"]) == (["XXXX.", "OOO.."], "first")


def test_a_side_may_be_given_and_both_resume_from_their_saves(desk):
    start = "start gomoku mode=link size=15"
    listener = desk.listen([start, "settle", *playing((1, 1)), "state"], "--data", "one")
    joiner = desk.join(
        [f"{start} side=first", *playing((0, 0)), "goto 2 2", "press a", "state"], "--data", "two"
    )
    assert last_state(listener)["moves"] == last_state(joiner)["moves"] == 3
    listener = desk.listen(["resume gomoku", "goto 3 3", "press a", "state"], "--data", "one")
    joiner = desk.join(["resume gomoku", "settle", "state"], "--data", "two")
    board = last_state(joiner)["board"]
    assert last_state(listener)["board"] == board
    assert [board[at][at] for at in range(4)] == list("XOXO")


def test_a_whole_game_of_battleship(desk):
    placing = ["start battleship mode=link setup=own"]
    for place, length in zip(FLEET, LENGTHS, strict=True):
        placing += [f"goto {place % 10} {place // 10}", f"press a {1 + (length > 1)}"]
    decks = [(deck % 10, deck // 10) for ship in Harbour(FLEET).ships for deck in ship]
    listener = desk.listen(
        [*placing, "settle", *playing((9, 9), *decks), "save one.dotcade", "state"],
        "--code",
        "ab12",
    )
    assert "give it with --code" in failure(desk.join(placing))
    joiner = desk.join(
        [*placing, "settle", *playing((0, 0), (9, 9)), "save two.dotcade", "state"],
        "--code",
        "AB12",
    )
    assert last_state(listener)["result"] == last_state(joiner)["result"] == "first"
    one, two = (read_game(desk.folder / f"{name}.dotcade") for name in ("one", "two"))
    assert (one, one.setup, len(one.moves)) == (two, FLEET * 2, 23)


def test_scripts_that_start_different_games_both_stop(desk):
    listener = desk.listen(["start four mode=link side=first"])
    assert "line 1: the other console starts another" in failure(
        desk.join(["start gomoku mode=link"])
    )
    assert "line 1: the other player said no" in failure(listener)


def test_a_script_gives_up_on_a_console_that_never_comes(tmp_path, monkeypatch):
    monkeypatch.setattr(linked, "ABSENCE_MS", 0)
    (script := tmp_path / "script").write_text("start four mode=link")
    with socket.create_server(("127.0.0.1", 0)) as mute:
        address = f"127.0.0.1:{mute.getsockname()[1]}"
        assert "line 1: the other console does not answer" in refusal(
            "run", script, "--join", address
        )


def test_any_address_but_loopback_gets_a_code(monkeypatch, capsys):
    class Unbound:
        port, connected = 4000, False

        def __init__(self, host, port, code, clock):
            self.host, self.code = host, code
            asked.append((host, code))

        def deinit(self):
            pass

    asked = []
    monkeypatch.setattr(lines, "ListeningLine", Unbound)
    for address in ("4000", ":4000", "localhost:4000", "192.0.2.7:4000", "0.0.0.0:4000"):
        with lines.opened(address, None, None):
            pass
    assert asked[:3] == [("127.0.0.1", "")] * 3
    codes = [code for _, code in asked[3:]]
    assert len(set(codes)) == 2
    assert re.findall(r"--code (\w{6})\n", capsys.readouterr().err) == codes


@pytest.mark.parametrize("command", ["run", "play"])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--listen 70000", "a port from 1 to 65535"),
        ("--listen four", "takes [HOST:]PORT"),
        ("--join 127.0.0.1:0", "a port from 1 to 65535"),
        ("--join no-such-device", "HOST:PORT or a serial device"),
        ("--listen 0 --join 127.0.0.1:1", "cannot be used with"),
        ("--listen 0 --port loop://", "cannot be used with"),
        ("--code ABCD", "--code goes with"),
        ("--listen 0 --code é", "letters and digits"),
        ("--listen {taken}", "cannot listen on"),
    ],
)
def test_a_mistake_in_the_flags(tmp_path, command, flags, cause):
    (script := tmp_path / "script").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = flags.format(taken=taken.getsockname()[1]).split()
        assert cause in refusal(command, *[script] * (command == "run"), *flags)


def test_a_script_that_links_needs_a_line(tmp_path):
    (script := tmp_path / "script").write_text("start four mode=link")
    assert "--listen or --join" in refusal("run", script)


def test_the_window_is_told_what_the_line_waits_for():
    with lines.opened("0", None, "abcd") as listener:
        flags = f"--join 127.0.0.1:{listener.port} --code ABCD"
        assert lines.advice(listener).endswith(flags)
        with lines.opened(None, flags.split()[1], "abcd") as joiner:
            assert lines.advice(joiner).startswith("Not joined")
            for _ in range(1000):
                listener.read(), joiner.read()
                if joiner.connected:
                    break
                joiner.clock.sleep(1)
            assert lines.advice(listener) is lines.advice(joiner) is None
