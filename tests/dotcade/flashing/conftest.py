from functools import partial
from types import SimpleNamespace

import pytest

from tests.commands import output_of


@pytest.fixture(autouse=True)
def computer(monkeypatch):
    """What is plugged in. No test can reach a real board."""
    plugged_in = SimpleNamespace(partitions=[], ports=[])
    monkeypatch.setattr("psutil.disk_partitions", lambda all: plugged_in.partitions)
    monkeypatch.setattr("dotcade.flashing.running.repl_comports", lambda: plugged_in.ports)
    monkeypatch.setattr("os.fsync", lambda descriptor: None)  # It would be most of the time.
    return plugged_in


@pytest.fixture
def mount(tmp_path, computer):
    def mount(name, files, fstype="vfat"):
        drive = tmp_path / name
        drive.mkdir()
        for path, text in files.items():
            (drive / path).parent.mkdir(parents=True, exist_ok=True)
            (drive / path).write_bytes(text.encode())
        computer.partitions.append(SimpleNamespace(mountpoint=str(drive), fstype=fstype))
        return drive

    return mount


@pytest.fixture
def board(mount):
    def board(
        board_id="matrixportal_m4", version="10.2.1", name="CIRCUITPY", files=None, **options
    ):
        boot_out = (
            f"Adafruit CircuitPython {version} on 2026-05-13; Some Board with chip\r\n"
            f"Board ID:{board_id}\r\nUID:E6614103\r\nboot.py output:\r\n"
        )
        return mount(name, {"boot_out.txt": boot_out, **(files or {})}, **options)

    return board


@pytest.fixture
def flash():
    return partial(output_of, "flash")
