"""Plans, carried out and interrupted."""

import json
import os
import shutil
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from dotcade.errors import UserError
from dotcade.flashing.manifest import digest
from dotcade.flashing.plan import check_space, make_plan
from dotcade.flashing.writer import apply

OLD = {"code.py": b"old start", "a/same.py": b"same", "a/changed.py": b"old", "b/c/stale.py": b"s"}
NEW = {"code.py": b"new start", "a/same.py": b"same", "a/changed.py": b"newer", "d/new.py": b"new"}


class UnpluggedError(Exception):
    pass


def flash(drive, wanted, dropped=()):
    plan = make_plan(drive, wanted, "a-profile", dropped)
    apply(plan)
    return plan


def contents(drive):
    return {
        path.relative_to(drive).as_posix(): path.read_bytes()
        for path in drive.rglob("*")
        if path.is_file() and path.name != "dotcade.json"
    }


def unplug_after(patch, steps):
    """Lets that many changes through. A write counts twice, and can be cut in the middle."""
    left = [steps]

    def step():
        left[0] -= 1
        if left[0] < 0:
            raise UnpluggedError

    def counted(real):
        return lambda *arguments, **keywords: (step(), real(*arguments, **keywords))[1]

    real_open = Path.open

    def cutting_open(path, mode="r", *arguments, **keywords):
        if mode == "wb":
            step()
        return real_open(path, mode, *arguments, **keywords)

    def cutting_sync(descriptor):
        if left[0] <= 0 and os.path.isfile(descriptor):
            os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
        step()

    for name in ("rename", "replace", "unlink", "mkdir", "rmdir"):
        patch.setattr(Path, name, counted(getattr(Path, name)))
    patch.setattr(Path, "open", cutting_open)
    patch.setattr(os, "fsync", cutting_sync)


@pytest.mark.parametrize("earlier", [None, OLD], ids=["first flash", "update"])
def test_running_again_completes_it_wherever_it_was_cut(tmp_path, earlier):
    for steps in count():
        drive = tmp_path / str(steps)
        drive.mkdir()
        (drive / "code.py").write_bytes(b"the owner's")
        if earlier:
            flash(drive, earlier)
        try:
            with pytest.MonkeyPatch.context() as patch:
                unplug_after(patch, steps)
                flash(drive, NEW)
        except UnpluggedError:
            if contents(drive).get("code.py") == NEW["code.py"]:
                assert NEW.items() <= contents(drive).items()
        else:
            break
        flash(drive, NEW)
        files = contents(drive)
        backups = [files.pop(path) for path in list(files) if path.startswith("dotcade_backup")]
        assert (files, backups) == (NEW, [b"the owner's"])
        assert not (drive / "b").exists()
        assert not make_plan(drive, NEW, "a-profile").changes_drive
    assert steps > 20


def test_only_changed_files_are_copied_and_the_start_file_last(tmp_path):
    flash(tmp_path, OLD)
    copied = []
    apply(make_plan(tmp_path, NEW, "a-profile"), copied.append)
    assert copied == ["a/changed.py", "d/new.py", "code.py"]


def test_a_file_that_the_owner_edited_is_theirs(tmp_path):
    flash(tmp_path, OLD)
    theirs = {"b/c/stale.py": b"edited", "a/._same.py": b"from macOS"}
    for path, data in (theirs | {"a/changed.py": b"edited too"}).items():
        (tmp_path / path).write_bytes(data)
    flash(tmp_path, NEW)
    assert contents(tmp_path) == NEW | theirs | {"dotcade_backup/1/a/changed.py": b"edited too"}


@pytest.mark.parametrize(
    "text",
    [b"", b"\xff\xfe", b"[]", b'{"files": {"a": 1}}', b'{"files": 2}', b"[" * 100_000],
    ids=range(6),
)
def test_a_damaged_list_loses_nothing(tmp_path, text):
    flash(tmp_path, OLD)
    (tmp_path / "dotcade.json").write_bytes(text)
    flash(tmp_path, NEW)
    assert NEW.items() <= contents(tmp_path).items()
    assert set(OLD.values()) <= set(contents(tmp_path).values())


def test_a_damaged_list_forgets_no_game(tmp_path):
    games = {f"dotcade_games/{name}/game.py": name.encode() for name in ("pong", "snake")}
    flash(tmp_path, NEW | games)
    (tmp_path / "dotcade.json").write_text("{")
    assert flash(tmp_path, NEW).kept_games == ["pong", "snake"]
    assert not make_plan(tmp_path, NEW, "a-profile").changes_drive
    assert flash(tmp_path, NEW, ["snake"]).kept_games == ["pong"]
    assert not (tmp_path / "dotcade_games/snake").exists()
    assert contents(tmp_path)["dotcade_backup/2/dotcade_games/snake/game.py"] == b"snake"


@pytest.mark.parametrize("clutter", ["._one.py", ".DS_Store"])
def test_an_old_package_does_not_hide_the_module_that_replaces_it(tmp_path, clutter):
    flash(tmp_path, {"a/part/one.py": b"1"})
    (tmp_path / "a/part" / clutter).touch()
    flash(tmp_path, {"a/part.mpy": b"2"})
    assert [path.name for path in (tmp_path / "a").iterdir()] == ["part.mpy"]


def test_on_macos_each_file_is_flushed_fully_and_its_sidecar_goes(tmp_path, monkeypatch):
    flushed = []

    def fcntl(descriptor, request, *_):
        if request == "full":
            flushed.append(os.fstat(descriptor).st_size)
            for path in [path for path in tmp_path.rglob("[!.]*") if path.name in ("d", "new.py")]:
                path.with_name(f"._{path.name}").touch()

    macos = SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full", F_NOCACHE="uncached")
    monkeypatch.setitem(sys.modules, "fcntl", macos)
    monkeypatch.setattr(sys, "platform", "darwin")
    flash(tmp_path, {"d/new.py": b"new"})
    assert flushed[-1] == len(b"new") and contents(tmp_path) == {"d/new.py": b"new"}


def test_on_macos_the_sidecars_need_room_too(tmp_path, monkeypatch):
    plan = make_plan(tmp_path, NEW, "a-profile")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: (1 << 20, 0, 12 << 10))
    monkeypatch.setattr(sys, "platform", "linux")
    check_space(plan)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UserError, match="has 12 KB free and this needs 25 KB"):
        check_space(plan)


def test_the_list_cannot_claim_a_file_outside_the_drive(tmp_path):
    outside, drive = tmp_path / "outside.py", tmp_path / "drive"
    outside.write_bytes(b"x")
    drive.mkdir()
    claims = {path: [digest(b"x")] for path in ("../outside.py", str(outside))}
    (drive / "dotcade.json").write_text(json.dumps({"profile": "p", "files": claims}))
    flash(drive, NEW)
    assert outside.exists()


def test_a_file_that_reads_back_wrong_stops_the_flash(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: os.ftruncate(descriptor, 1))
    with pytest.raises(UserError, match="reads back wrong"):
        flash(tmp_path, NEW)
    assert not (tmp_path / "code.py").exists()


def test_a_game_added_again_loses_its_old_files_and_the_others_stay(tmp_path):
    pong = {"dotcade_games/pong/game.py": b"p", "dotcade_games/__init__.py": b""}
    flash(tmp_path, NEW | pong | {"dotcade_games/snake/Game.py": b"s"})
    snake = {"dotcade_games/snake/game.py": b"s"}
    assert flash(tmp_path, NEW | snake).kept_games == ["pong"]
    assert contents(tmp_path) == NEW | pong | snake


def test_a_game_deleted_by_hand_is_forgotten_and_a_partial_one_is_named(tmp_path):
    flash(tmp_path, {f"dotcade_games/{game}/{file}": b"" for game in "ab" for file in "xy"})
    shutil.rmtree(tmp_path / "dotcade_games/a")
    (tmp_path / "dotcade_games/b/y").unlink()
    plan = flash(tmp_path, NEW)
    assert (plan.kept_games, plan.incomplete_games) == (["b"], {"b"})
