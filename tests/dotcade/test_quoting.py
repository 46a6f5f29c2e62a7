import sys

import pytest

from dotcade.quoting import command_line


@pytest.mark.parametrize(
    ("platform", "word", "written"),
    [
        ("linux", "/home/ann/my panel.toml", "'/home/ann/my panel.toml'"),
        ("win32", r"C:\Users\Аня\panel.toml", r"C:\Users\Аня\panel.toml"),
        ("win32", r"C:\My builds\panel.toml", r'"C:\My builds\panel.toml"'),
        ("win32", r"C:\R&D\o'neil.toml", '"C:\\R&D\\o\'neil.toml"'),
    ],
)
def test_a_path_is_quoted_for_the_systems_shell(monkeypatch, platform, word, written):
    monkeypatch.setattr(sys, "platform", platform)
    assert command_line("dotcade", "--board", word) == f"dotcade --board {written}"
