"""The list, kept on the drive, of the files that flashing put there."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from boards.limited import parse_json

NAME = "dotcade.json"
_MOST_CHARACTERS = 1 << 20


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass
class Manifest:
    """`files` gives each path's digests: the old and the new while a flash is under way."""

    profile: str = ""
    files: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def read(cls, drive: Path) -> Self:
        """A missing or damaged list claims nothing, so every file counts as the owner's."""
        try:
            with (drive / NAME).open(encoding="utf-8-sig") as file:
                stored = parse_json(file.read(_MOST_CHARACTERS))
            files = {path: list(map(str, digests)) for path, digests in stored["files"].items()}
            return cls(str(stored["profile"]), {p: d for p, d in files.items() if _is_inside(p)})
        except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
            return cls()

    def owns(self, path: str, data: bytes) -> bool:
        return digest(data) in self.files.get(path, ())

    def encode(self) -> bytes:
        files = {path: digests for path, digests in self.files.items() if digests}
        return json.dumps({"profile": self.profile, "files": files}, sort_keys=True).encode()


def _is_inside(path: str) -> bool:
    return all(part not in ("", "..") for part in path.split("/")) and not re.search(
        r"[\\:\0]", path
    )
