import shutil

import pytest

from dotcade import ROOT
from dotcade.cli import main
from dotcade.soak import PANELS, SoakError, soak
from tests import needs

FRAME = "    def step(self) -> None:\n"


def test_the_firmware_bears_a_few_events_on_micropython():
    report = soak(PANELS[0], 3000, 0, needs.program("micropython"))
    assert report.events == 3000 and report.growth is not None


@pytest.mark.exhaustive
def test_a_short_run_on_micropython():
    micropython = needs.program("micropython")
    reports = [soak(panel, 10_000, seed, micropython) for seed, panel in enumerate(PANELS)]
    # Only about one run in four sinks a fleet, and any change to the frames deals them afresh.
    while len(reports) < 16 and not any("battleship" in one.finished for one in reports):
        reports.append(soak(PANELS[len(reports) % len(PANELS)], 10_000, len(reports), micropython))
    for report in reports:
        assert report.events == 10_000
        assert report.wraps and report.growth is not None
    assert sum(report.restarts for report in reports) > 5
    finished = {game for report in reports for game in report.finished}
    assert finished == {"battleship", "four", "gomoku"}
    screens = {screen for report in reports for screen in report.screens}
    assert screens >= {"over", "pause", "slots", "replay", "settings", "confirm", "attract"}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("self.router.task = (1 // 0 for _ in 'x')", "ZeroDivisionError"),
        ("self.console.display.fill_rect(15, 0, 2, 1, 0)", "out of bounds"),
        ("self.console.display.stamp(0, 15, [3], 0)", "out of bounds"),
        ("self.leak = (getattr(self, 'leak', None),)", "the heap grew"),
        ("return", "stopped taking input"),
    ],
)
def test_a_planted_fault_is_found(tmp_path, fault, message):
    for package in ("firmware", "hal"):
        shutil.copytree(ROOT / package, tmp_path / package)
    shell = tmp_path / "firmware" / "shell" / "shell.py"
    source = shell.read_text(encoding="utf-8")
    assert FRAME in source
    shell.write_text(source.replace(FRAME, f"{FRAME}        {fault}\n"), encoding="utf-8")
    with pytest.raises(SoakError, match=message):
        soak((16, 16), 300, 1, needs.program("micropython"), 4000, root=tmp_path)


def test_without_micropython_the_command_says_what_it_leaves_out(monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SystemExit) as end:
        main(["soak", "--events", "402"])
    printed = capsys.readouterr()
    assert end.value.code == 0
    assert "the heap is not checked" in printed.err
    assert sum(int(line.split()[1]) for line in printed.out.splitlines()) == 402
