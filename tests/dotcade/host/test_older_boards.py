"""Boards that were flashed with an earlier release. Their side of the talk is spelt out here."""

import json
from base64 import b64decode, b64encode
from binascii import crc32

from dotcade import ROOT
from tests.commands import output_of, refusal

SAMPLES = ROOT / "tests/firmware/saves/samples"
HELLO_1_0 = {
    "version": 1,
    "python": "circuitpython",
    "board": "pico-hub75",
    "panel": [64, 32, 16, 200_000],
    "games": ["battleship", "four", "gomoku"],
    "free_before": 80_000,
    "title_ms": 200,
    "ready_ms": 900,
}
HELLO_1_1 = HELLO_1_0 | {"version": 2, "mono": False, "storage": 1, "short_of_heap": False}


class OldBoard:
    def __init__(self, hello, saves=b""):
        self.hello, self.saves = hello, saves
        self._inbox, self._outbox = b"", iter(())

    def talk(self, connection):
        connection.sendall(b"Dotcade: linking\r\n")
        for line in connection.makefile():
            if line.startswith("#>"):
                number, *request = json.loads(line.partition(" ")[2])
                body = json.dumps([number, 0, 1, self._answer(request), None]).encode()
                connection.sendall(b"\n#<%08x %s\n" % (crc32(body), body))

    def _answer(self, request):
        match request:
            case ["hello"]:
                return self.hello
            case ["fetch", "saves_parts"]:
                parts = [self.saves[at : at + 256] for at in range(0, len(self.saves), 256)]
                self._outbox = (b64encode(part).decode() for part in parts)
                return next(self._outbox, None)
            case ["fetch"]:
                return next(self._outbox, None)
            case ["put", at, text]:
                self._inbox = self._inbox[:at] + b64decode(text)
            case ["restore"]:
                self.saves = self._inbox
            case _:
                assert request in (["spin"], ["goodbye"])
        return None


def test_one_on_1_1_is_backed_up_and_restored(serve, tmp_path):
    own, other = ((SAMPLES / name).read_bytes() for name in ("version-2.bin", "version-1.bin"))
    board = OldBoard(HELLO_1_1, own)
    with serve(board.talk) as url:
        output_of("backup", tmp_path / "backup", "--port", url)
    assert (tmp_path / "backup").read_bytes() == own
    (tmp_path / "other").write_bytes(other)
    with serve(board.talk) as url:
        output_of("restore", tmp_path / "other", "--port", url)
    assert board.saves == other


def test_one_on_1_0_is_to_be_flashed_first(serve, tmp_path):
    with serve(OldBoard(HELLO_1_0).talk) as url:
        said = refusal("backup", tmp_path / "backup", "--port", url)
    assert "run `dotcade flash` first, which keeps its saves" in said
