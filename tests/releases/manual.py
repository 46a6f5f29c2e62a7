"""What a release's pages for users show, kept in samples/ so that the tests need no history.

For a new release: python -m tests.releases.manual COMMIT > tests/releases/samples/VERSION.md
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

SAMPLES = Path(__file__).with_name("samples")
# The first two releases kept these beside the pages for users.
_INNER = ("architecture", "compiling", "figures", "gomoku-opponent")
_INNER_SECTIONS = r"(?ms)^## (The protocol|Adding a board|Adding a kind).*?(?=^## |^From Python|\Z)"
_BLOCK = r"(?ms)^```(\w*)\n(.*?)^```\n"


class Page(NamedTuple):
    release: str
    name: str
    text: str

    def blocks(self, language):
        return [code for kind, code in re.findall(_BLOCK, self.text) if kind == language]

    def listed(self, label):
        return re.findall(rf"(?m)^- {label}: (.*)", self.text)


PAGES = [
    Page(sample.stem, *section.split("\n", 1))
    for sample in sorted(SAMPLES.glob("*.md"))
    for section in re.split(r"(?m)^## ", sample.read_text(encoding="utf-8"))[1:]
]


def pages(name="", showing=""):
    """Runs a test on each release's `page` of this name, or on each that holds that text."""
    found = [page for page in PAGES if name in ("", page.name) and showing in page.text]
    assert found
    return pytest.mark.parametrize("page", found, ids=lambda page: f"{page.release}-{page.name}")


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], encoding="utf-8")


def _shown(text):
    text = re.sub(_INNER_SECTIONS, "", text)
    yield from (block[0] for block in re.finditer(_BLOCK, text))
    prose = re.sub(_BLOCK, "", text)
    options = " ".join(re.findall(r"(?m)^\| (`--[^|]*)", prose))
    for label, found in {
        "command": re.findall(r"`(dotcade [a-z-][^`]*)`", prose.replace("\n", " ")),
        "option": re.findall(r"--[\w-]+", options),
        "build": re.findall(r"\(wiring/([\w-]+)\.svg\)", prose),
    }.items():
        yield from (f"- {label}: {item}\n" for item in dict.fromkeys(found))


def main(commit):
    print(f"# The examples in the manual of {commit}")
    for path in _git("ls-tree", "--name-only", commit, "README.md", "docs/").split():
        if path.endswith(".md") and Path(path).stem not in _INNER:
            print(f"\n## {Path(path).stem}\n")
            print(*_shown(_git("show", f"{commit}:{path}")), sep="", end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
