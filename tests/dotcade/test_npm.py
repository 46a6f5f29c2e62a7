import json
import subprocess
from pathlib import Path

import pytest

from dotcade import npm
from dotcade.errors import UserError


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The packages that a stand-in for npm was asked for. It has version 1 of each."""
    asked = []

    def run(command, **_):
        *_, prefix, package = command
        asked.append(package)
        name, _, version = package.rpartition("@")
        folder = Path(prefix, "node_modules", name)
        folder.mkdir(parents=True)
        (folder / "package.json").write_text(json.dumps({"version": version}))
        return subprocess.CompletedProcess(command, int(version != "1"), "", "ETARGET\nmore")

    monkeypatch.setattr(npm, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(npm.shutil, "which", lambda name: name)
    monkeypatch.setattr(npm.subprocess, "run", run)
    return asked


def test_a_package_is_fetched_once_and_then_needs_no_npm(installs, monkeypatch):
    folder = npm.package_folder("@scope/thing", "1")
    monkeypatch.setattr(npm.shutil, "which", lambda name: None)
    assert npm.package_folder("@scope/thing", "1") == folder
    assert installs == ["@scope/thing@1"]
    with pytest.raises(UserError, match=r"npm is needed to fetch other@1.*nodejs\.org"):
        npm.package_folder("other", "1")


def test_a_failed_fetch_is_not_taken_for_the_package(installs):
    for _ in range(2):
        with pytest.raises(UserError, match=r"could not fetch thing@2 \(ETARGET\)"):
            npm.package_folder("thing", "2")


def test_node_path_serves_only_the_right_version(installs, tmp_path, monkeypatch):
    (tmp_path / "modules/thing").mkdir(parents=True)
    (tmp_path / "modules/thing/package.json").write_text('{"version": "3"}')
    monkeypatch.setenv("NODE_PATH", str(tmp_path / "modules"))
    assert npm.package_folder("thing", "3") == tmp_path / "modules/thing"
    assert npm.package_folder("thing", "1") != tmp_path / "modules/thing"
