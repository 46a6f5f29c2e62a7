import json
import socket
import zlib
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from benchmarks.web import served
from dotcade import ROOT, npm
from tests.commands import output_of, refusal


def test_the_site_is_small_and_holds_the_firmware_unchanged(site):
    assert sum(path.stat().st_size for path in site.iterdir()) < 1_000_000
    files = json.loads(zlib.decompress((site / "console.bin").read_bytes()))["files"]
    for path in (ROOT / "firmware").rglob("*.py"):
        assert files[path.relative_to(ROOT).as_posix()].encode("latin-1") == path.read_bytes()


def test_it_replaces_its_own_site_and_nobody_elses(site, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "index.html is not Dotcade's" in refusal("web", "-o", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
    (tmp_path / "index.html").rename(tmp_path / "about.html")
    for board in ("pico-hub75", "pico-ws2812-16"):
        output_of("web", "-o", tmp_path, "--board", board)
    panels = json.loads(zlib.decompress((tmp_path / "console.bin").read_bytes()))["panels"]
    assert panels[0]["builds"][0] == "pico-ws2812-16"
    assert (tmp_path / "about.html").read_text() == "mine"


def test_mistakes_get_one_line(site, tmp_path, monkeypatch):
    assert "-o DIR" in refusal("web")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--listen" in refusal("web", "--listen", taken.getsockname()[1])
    monkeypatch.setattr(npm, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("NODE_PATH", raising=False)
    assert "npm is needed" in refusal("web", "-o", tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_the_server_gives_the_site_and_nothing_else():
    fetch = build_opener(ProxyHandler({})).open
    with served({"index.html": b"page", "main.js": b""}) as url:
        assert fetch(url + "?game=four").read() == b"page"
        assert fetch(url + "main.js").headers["Content-Type"] == "text/javascript"
        with pytest.raises(HTTPError, match="404"):
            fetch(url + "pyproject.toml")
