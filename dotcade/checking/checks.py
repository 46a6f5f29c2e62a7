"""Everything that `dotcade check` does: reading a game, then playing it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from boards.profile import Profile
from dotcade.checking import apart, reading, trial
from dotcade.checking.finding import Finding
from dotcade.checking.fitting import Code, code_of, misfits
from dotcade.checking.weighing import Data
from dotcade.compiling import mpy
from dotcade.kit.folder import MAIN, Folder
from dotcade.zipped import as_given

_THOROUGH = trial.Effort()


@dataclass(frozen=True)
class Report:
    folder: Folder
    findings: list[Finding]
    play: trial.Summary | None
    warnings: Sequence[Finding] = ()
    code: Code | None = None  # If it was weighed for a board.

    def lines(self) -> list[str]:
        """In the form that editors turn into links."""
        return [
            f"{as_given(self.folder.path) / f.file}:{f.line}: {'warning: ' * f.warning}{f.message}"
            for f in (*self.findings, *self.warnings)
        ]


def check(folder: Folder, profile: Profile, effort: trial.Effort = _THOROUGH) -> Report:
    modules = folder.modules()
    findings = reading.unreadable(modules)
    if findings:
        return Report(folder, findings, None)
    if not profile.board.linux:  # A Raspberry Pi runs the desktop's Python.
        importable = "firmware", "hal", folder.package, *folder.libraries()
        findings += [_with_cure(each, folder) for each in reading.unportable(modules, importable)]
    warnings, code = [], None
    played, summary = _play(folder, profile, effort)
    if profile.board.chip.short_of_memory:
        warnings = [finding._replace(warning=True) for finding in reading.oversized(modules)]
    if mpy.is_installed() and not (findings or profile.board.linux):  # This compiles the files.
        files = folder.board_files()
        code = code_of({file: files[file] for file in modules})
        played += misfits(code, summary.heaviest if summary else Data(), profile)
    warnings += [finding for finding in played if finding.warning]
    played = [finding for finding in played if not finding.warning]
    named = {(finding.file, finding.line) for finding in findings}
    findings += [finding for finding in played if (finding.file, finding.line) not in named]
    return Report(folder, sorted(findings), summary, sorted(warnings), code)


def _with_cure(finding: Finding, folder: Folder) -> Finding:
    """For an import of something that the maker has, or can fetch."""
    module, _, rest = finding.message.partition(" ")
    if not rest.startswith("is not a module"):
        return finding
    if (folder.path / f"{module}.py").is_file():
        return finding._replace(message=f"import the game's own file with `from . import {module}`")
    if module.startswith("adafruit_"):
        return finding._replace(message=f"put {module}'s .py files in a lib folder beside {MAIN}")
    return finding


def _play(
    folder: Folder, profile: Profile, effort: trial.Effort
) -> tuple[list[Finding], trial.Summary | None]:
    messages, stall = apart.run_trial(folder, profile, effort)
    if messages and isinstance(messages[-1], trial.Summary):
        return messages[:-1], messages[-1]
    if not stall:
        return [*messages, Finding(MAIN, 1, "the game ended Python while it was played")], None
    place = _innermost_place(stall, folder)
    return [*messages, Finding(*place, f"still stuck here after {effort.stall_s} s")], None


def _innermost_place(stall: str, folder: Folder) -> tuple[str, int]:
    """In faulthandler's report, which lists the innermost call first and writes only ASCII."""
    files = {
        str(folder.path.resolve() / file).encode("ascii", "backslashreplace").decode(): file
        for file in folder.modules()
    }
    for path, line in re.findall(r'File "(.*)", line (\d+)', stall):
        if path in files:
            return files[path], int(line)
    return MAIN, 1
