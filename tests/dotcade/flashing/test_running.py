"""Stopping and restarting the board, against a console served on the loopback."""

import socket
import threading
from types import SimpleNamespace

import pytest

from dotcade import ROOT
from dotcade.cli import main
from dotcade.flashing import running

REBOOT = "\r\nsoft reboot\r\n\x1b]0;🐍code.py | 9.2.8\x1b\\"
STARTS = f"{REBOOT}code.py output:\r\n{running.FIRST_LINE}\r\n"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(running, "START_SECONDS", 0.5)
    monkeypatch.setattr(running, "IMPORT_SECONDS", 0.3)


class Console:
    """Runs a program; after Ctrl-C it swallows one byte, as "press any key" does."""

    read_only = False
    mpy = 0x306  # sys.implementation._mpy
    whole = (b"dotcade.sav",)  # The files that are in one piece.

    def __init__(self, drive, answers=True, says=STARTS, calls=1):
        self._drive, self._answers, self._says, self._calls = drive, answers, says, calls
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.settimeout(120)  # Flashing compiles the firmware before it connects.
        self.url = f"socket://127.0.0.1:{self._server.getsockname()[1]}"
        self.story = []
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def finish(self):
        self._thread.join(10)
        return self.story

    def _serve(self):
        with self._server:
            for _ in range(self._calls):
                self._serve_a_call()

    def _serve_a_call(self):
        state, line = "running", b""
        with self._server.accept()[0] as host:
            while byte := host.recv(1):
                if state == "running" and byte == b"\x03" and self._answers:
                    state = "waiting"
                    host.sendall("\x1b]0;🐍Done\x1b\\Нажмите любую клавишу".encode())
                elif state == "waiting":
                    state = "repl"
                    self._note("stopped")
                    host.sendall(b"\r\n>>> ")
                elif state == "repl" and byte == b"\r":
                    host.sendall(self._answer(line))
                    line = b""
                elif state == "repl" and byte != b"\x04":
                    line += byte
                elif state == "repl":
                    self._note("restarted")
                    host.sendall(self._says.encode())
                    state = "running"

    def _answer(self, line):
        if b"reset()" in line:
            self._note("reset")
            return b""
        truth = self.read_only if b"readonly" in line else any(n in line for n in self.whole)
        if asked := line.partition(b".implementation._mpy")[2]:
            truth = eval(b"(%d%b" % (self.mpy, asked))
        return line + f"\r\n== {truth}\r\n>>> ".encode()

    def _note(self, event):
        self.story.append((event, (self._drive / "code.py").exists()))


def test_the_board_with_the_drives_uid_is_stopped_and_then_restarted(board, flash, computer):
    console = Console(board())
    computer.ports += [
        SimpleNamespace(device="loop://", serial_number="ANOTHER"),
        SimpleNamespace(device="loop://", serial_number=None),
        SimpleNamespace(device=console.url, serial_number="e6614103"),
    ]
    assert "The console is starting" in flash()
    assert console.finish() == [("stopped", False), ("restarted", True)]


def test_a_board_is_reset_if_it_has_yet_to_run_its_boot_file(board, flash):
    console = Console(board())
    console.read_only = True
    flash("--port", console.url)
    assert [event for event, _ in console.finish()] == ["stopped", "restarted", "stopped", "reset"]


@pytest.mark.parametrize("whole", [(b"dotcade.2",), ()])
def test_a_saves_file_in_pieces_is_written_anew_or_told_of(board, flash, whole):
    drive = board()
    assert "may not be safe from a power cut: flash again with --port" in flash()
    names, saves = set(drive.iterdir()), (drive / "dotcade.sav").read_bytes()[:-1] + b"!"
    (drive / "dotcade.sav").write_bytes(saves)
    console = Console(drive)
    console.whole = whole
    assert ("no room in one piece" in flash("--port", console.url)) == (not whole)
    assert (set(drive.iterdir()), (drive / "dotcade.sav").read_bytes()) == (names, saves)


@pytest.mark.parametrize(("mpy", "suffix"), [(0x306, ".mpy"), (0x1306, ".mpy"), (0x307, ".py")])
def test_a_newer_circuitpython_is_asked_which_bytecode_it_takes(board, flash, mpy, suffix):
    drive = board(version="11.0.0")
    console = Console(drive, calls=2)
    console.mpy = mpy
    assert ("takes another bytecode" in flash("--port", console.url)) == (suffix == ".py")
    assert [path.suffix for path in drive.glob("firmware/loop.*")] == [suffix]
    assert [event for event, _ in console.finish()] == ["stopped", "restarted"] * 2


def test_the_firmware_says_the_line_that_is_waited_for():
    assert f'print("{running.FIRST_LINE}")' in (ROOT / "firmware/main.py").read_text("utf-8")


@pytest.mark.parametrize(
    ("says", "shown", "cure"),
    [
        (
            f"{REBOOT}Running in safe mode! Not running saved code.\r\n",
            "soft reboot\n  Running in safe mode! Not running saved code.\n",
            "is in safe mode",
        ),
        (
            f'{STARTS}Трассировка:\r\n  Файл "code.py", строка 8\r\nValueError: GP2 in use\r\n',
            "ValueError: GP2 in use\n",
            "press reset",
        ),
        ("", "The board said nothing.\n", "press reset"),
    ],
    ids=["safe mode", "traceback", "silence"],
)
def test_a_board_that_does_not_start_is_quoted(board, capsys, says, shown, cure):
    console = Console(board(), says=says)
    with pytest.raises(SystemExit, match="1"):
        main(["flash", "--port", console.url])
    output, error = capsys.readouterr()
    assert output.endswith(shown) and "is starting" not in output
    assert "did not start" in error and cure in error and error.count("\n") == 1


@pytest.fixture
def silent(board, monkeypatch):
    monkeypatch.setattr(running, "ANSWER_SECONDS", 0.1)
    return Console(board(), answers=False)


def test_a_silent_board_is_flashed_all_the_same(silent, flash, computer):
    computer.ports.append(SimpleNamespace(device=silent.url, serial_number="E6614103"))
    assert "reset the board" in flash()


def test_a_port_that_the_user_names_must_answer(silent, flash, tmp_path):
    for port in (silent.url, tmp_path / "absent", "nonsense://"):
        assert "no CircuitPython answers" in flash("--port", port, fails=True)
    assert not (tmp_path / "CIRCUITPY/code.py").exists()
