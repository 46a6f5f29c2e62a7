"""Writes this release's sample of the saves: python -m tests.firmware.saves.samples.make"""

from pathlib import Path

from benchmarks.chips import Rp2
from firmware.memory.pieces import Bytes
from firmware.model.record import Record
from firmware.saves import log
from firmware.saves.store import Store


def extended_record():
    record = Record("gomoku", "link", "master", 1, b"", [7, 300], options={"size": "15"})
    record.peer, record.snapshot, record.skipped = b"\1\2", Bytes(bytes(range(200))), 70_000
    return record


def main():
    chip = Rp2()
    store = Store(chip.storage())
    store.put("settings", b"\3\1\0")
    store.put("gone", b"1")
    store.put("score:four:computer:hard", bytes(range(8)))
    moves = [0, 239, 240, 4079, 4080, 65535]
    store.keep("slot:1", Record("snake", "solo", "easy", 0, b"\xff\0", moves))
    store.keep("slot:2", extended_record())
    game = Record("gomoku", "computer", "hard", 1, bytes((15, 20)), [], True)
    for move in (112, 299, 0):
        game.moves.append(move)
        store.keep("game:gomoku", game)
    checked = Record("words", "solo", moves=[4])
    for checked.check in 0x030201, 0xFFFE00:
        checked.moves.append(300)
        store.keep("game:words", checked)
    store.drop("gone")
    path = Path(__file__).with_name(f"version-{log.VERSION}.bin")
    path.write_bytes(chip.content.rstrip(log.BLANK))


if __name__ == "__main__":
    main()
