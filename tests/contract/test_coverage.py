"""No implementation of a contract escapes the suite. The page's own test answers for its parts."""

import os
import re
import subprocess
import sys
from textwrap import dedent

import pytest

from dotcade import ROOT
from tests.contract import witness
from tests.contract.implementations import IN_BROWSER, implementations, own_name

BASES = {"BitmapDisplay", "IndexedDisplay", "MonoDisplay", "SampledButtons", "I2cPad", "_TcpLine"}


def unchecked(root):
    """The implementations that pass no check when the tests under `root` are run."""
    tests = [path for path in root.glob("tests/**/test_*.py") if _calls_the_suite(path)]
    command = [sys.executable, "-m", "pytest", "-q", "-p", witness.__name__, *tests]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    escaped = implementations(root) - set(re.findall(f"{witness.PASSED}(.+)", done.stdout))
    return {own_name(name) for name in escaped if not name.startswith(IN_BROWSER)} - BASES


def _calls_the_suite(path):
    return path.name != "test_coverage.py" and re.search(rb"suite\.check_\w+\(", path.read_bytes())


@pytest.mark.skipif(sys.platform != "linux", reason="the Pi's drivers are tested only on Linux")
def test_each_passes_a_check():
    assert {"Framebuffer", "Hub75", "Speaker"} <= set(map(own_name, implementations()))
    assert unchecked(ROOT) == set()


def test_nothing_short_of_passing_counts(tmp_path):
    drivers = """
        import hal.buzzer
        from hal.buzzer import Buzzer as Base

        class Checked(Base):
            def tone(self, hertz): pass
        class Mentioned(hal.buzzer.Buzzer): pass
        class OnlyBuilt(Checked): pass
        class Skipped(Checked): pass
        class Failing(Checked): pass
        class Namesake(Checked): pass
    """
    tests = """
        import pytest
        import simulator
        from dotcade.checkup import suite

        simulator.__path__.append("simulator")  # The suite has loaded the real package.
        from simulator import planted

        class Namesake(planted.Checked): pass

        def test_buzzers():
            "suite.check_buzzer(Mentioned())"
            planted.OnlyBuilt()
            suite.check_buzzer(planted.Checked())
            suite.check_buzzer(Namesake())
            with pytest.raises(AssertionError):
                suite.check_buzzer(planted.Failing(), lambda: 1)

        @pytest.mark.skip
        def test_skipped():
            suite.check_buzzer(planted.Skipped())
    """
    files = {"simulator/__init__": "", "simulator/planted": drivers, "tests/test_planted": tests}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.py").write_text(dedent(text), encoding="utf-8")
    assert unchecked(tmp_path) == {"Mentioned", "OnlyBuilt", "Skipped", "Failing", "Namesake"}
