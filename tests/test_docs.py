"""Every link between the manual's pages leads somewhere."""

import re

import pytest

from dotcade import ROOT, __version__

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in links(page):
        assert file.is_file()
        assert not anchor or anchor in anchors(file)


def test_the_readme_lists_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) - {file for file, _ in links(readme)} == {readme}


def test_the_changelog_begins_with_this_version():
    assert re.findall(r"(?m)^## (.*)", prose(ROOT / "CHANGELOG.md"))[0] == __version__
