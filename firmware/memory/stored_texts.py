"""A dict of texts that stays in a file. Compiling puts one in place of each in firmware/lang."""

from __future__ import annotations

from struct import unpack

SLOT = "<HH"  # An entry's start and length. The entry is its key, a zero byte and its text.
SLOT_BYTES = 4


class StoredTexts:
    """The file begins with the slots. A key's is the first unused one from the sum of its bytes."""

    def __init__(self, path: str, slots: int) -> None:
        self._file = open(path, "rb")  # noqa: SIM115 (opening takes longer than ten lookups)
        self._slots = slots

    def get(self, key: str, default: str | None = None) -> str | None:
        file, name = self._file, key.encode() + b"\0"
        slot = sum(name)
        while True:
            file.seek(slot % self._slots * SLOT_BYTES)
            start, length = unpack(SLOT, file.read(SLOT_BYTES))
            if not length:
                return default
            file.seek(start)
            if file.read(len(name)) == name:
                return file.read(length - len(name)).decode()
            slot += 1

    def __getitem__(self, key: str) -> str:
        text = self.get(key)
        if text is None:
            raise KeyError(key)
        return text
