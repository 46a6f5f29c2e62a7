import errno
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from dotcade import ROOT
from firmware.model.record import Record
from firmware.saves.store import Store
from hal.drivers import file_storage
from hal.drivers.file_storage import FileStorage, write_atomically

# Saves a growing game under its own key, and prints the length of each one that it has saved.
PLAYER = """
import sys
from firmware.model.record import Record
from firmware.saves.store import Store
from hal.drivers import file_storage

file_storage._LOCK_SECONDS = 60
store = Store(file_storage.FileStorage(sys.argv[1]))
record = store.load(sys.argv[2]) or Record("gomoku")
for move in range(len(record.moves), int(sys.argv[3])):
    record.moves.append(move % 200)
    assert store.keep(sys.argv[2], record) and not store.notice
    print(len(record.moves), flush=True)
"""


def start_player(folder, key, moves):
    command = [sys.executable, "-c", PLAYER, str(folder), key, str(moves)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def opened(folder):
    return Store(FileStorage(folder))


def test_a_kill_loses_at_most_the_last_move(tmp_path):
    chance = random.Random(1)
    for _ in range(12):
        with start_player(tmp_path, "game", 3000) as player:
            printed = player.stdout.readline()
            time.sleep(chance.uniform(0, 0.01))
            player.kill()
            saved = int((printed + player.stdout.read()).split()[-1])
        store = opened(tmp_path)
        moves = store.load("game").moves
        assert store.notice is None
        assert moves in ([n % 200 for n in range(size)] for size in (saved, saved + 1))
    assert {path.name for path in tmp_path.iterdir()} <= {"saves.bin", "saves.lock", "saves.tmp"}


def test_processes_that_write_at_once_keep_each_others_games(tmp_path):
    players = [start_player(tmp_path, key, 80) for key in "abc"]
    while any(player.poll() is None for player in players):
        assert opened(tmp_path).notice is None
        time.sleep(0.002)
    for player in players:
        player.communicate()
        assert player.returncode == 0
    assert [opened(tmp_path).load(key).moves for key in "abc"] == [list(range(80))] * 3


def test_no_other_window_can_write_while_one_reads(tmp_path, monkeypatch):
    FileStorage(tmp_path).replace([b"saves"])
    real_open = Path.open

    def open_under_lock(path, mode):
        with pytest.raises(Timeout):
            FileLock(tmp_path / "saves.lock").acquire(timeout=0)
        return real_open(path, mode)

    monkeypatch.setattr(Path, "open", open_under_lock)
    assert FileStorage(tmp_path).read() == b"saves"


def test_a_write_waits_for_a_program_that_has_the_file_open_on_windows(tmp_path, monkeypatch):
    refusals, real_replace = [PermissionError(errno.EACCES, "Access is denied")] * 3, Path.replace

    def replace(new, path):
        if refusals:
            raise refusals.pop()
        real_replace(new, path)

    monkeypatch.setattr(Path, "replace", replace)
    FileStorage(tmp_path).replace([b"saves"])
    assert FileStorage(tmp_path).read() == b"saves"


def test_two_windows_merge_their_changes(tmp_path):
    first, second = opened(tmp_path), opened(tmp_path)
    first.put("a", b"1")
    second.put("b", b"2")
    second.put("c", b"3")
    second.put("a", b"theirs")
    first.drop("c")
    first.put("a", b"1")  # Unchanged as far as it last knew.
    second.rest()
    assert [opened(tmp_path).get(key) for key in "abc"] == [b"1", b"2", None]


def test_a_full_disk_is_told_once_and_caught_up_later(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    store = opened(tmp_path)
    store.put("a", b"old")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert store.put("a", b"new")
        assert store.notice == "saves_failed"
        store.notice = None
        store.put("b", b"2")
        store.rest()
        assert (store.notice, store.trouble, store.get("a")) == (None, "saves_failed", b"new")
    assert opened(tmp_path).get("a") == b"old"
    assert not list(tmp_path.glob("*.tmp"))
    opened(tmp_path).put("c", b"3")
    store.rest()
    assert store.trouble is None
    assert [opened(tmp_path).get(key) for key in "abc"] == [b"new", b"2", b"3"]


def test_play_goes_on_where_no_folder_can_be_made(tmp_path):
    (tmp_path / "file").write_text("mine")
    store = opened(tmp_path / "file" / "data")
    assert store.keep("game", Record("four", moves=[1]))
    assert (store.notice, store.load("game").moves) == ("saves_failed", [1])


def test_a_frozen_window_does_not_hold_up_play(tmp_path, monkeypatch):
    monkeypatch.setattr(file_storage, "_LOCK_SECONDS", 0.01)
    store = opened(tmp_path)
    with FileStorage(tmp_path):
        store.put("a", b"1")
        assert (store.notice, opened(tmp_path).get("a")) == ("saves_failed", None)
    store.rest()
    assert opened(tmp_path).get("a") == b"1"


def test_starting_and_resting_store_nothing(tmp_path):
    store = opened(tmp_path / "new")
    assert not (tmp_path / "new").exists()
    store.rest()
    assert not (tmp_path / "new" / "saves.bin").exists()


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "file"
    path.write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions do not bind root.
    with pytest.raises(PermissionError):
        write_atomically(path, b"new")
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name != "posix", reason="needs links and permissions")
def test_a_link_and_permissions_are_kept(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600
