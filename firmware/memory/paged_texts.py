"""A language's words in memory, where they have not been compiled into a file."""

from __future__ import annotations

_PAGES = 23  # Each is short enough to search at once, and to find room on a worn heap.


class PagedTexts:
    """Lines of a key, a tab and the text: a dict takes twice the memory."""

    def __init__(self, words: dict[str, str]) -> None:
        pages = self._pages = [b"\n"] * _PAGES
        for key, text in words.items():
            pages[_page_of(key)] += (key + "\t" + text + "\n").encode()

    def get(self, key: str) -> str | None:
        words, start = self._pages[_page_of(key)], ("\n" + key + "\t").encode()
        at = words.find(start)
        return None if at < 0 else words[at + len(start) : words.find(b"\n", at + 1)].decode()


def _page_of(key: str) -> int:
    return sum(key.encode()) % _PAGES
