"""Stores matches of added games. The samples were made with the second release on the path:

PYTHONPATH=RELEASE python tests/dotcade/kit/samples/matches/make.py
"""

import json
from pathlib import Path

from dotcade import ROOT
from dotcade.files import native
from dotcade.kit.testing import Player

HERE = Path(__file__).parent
BLOCKS, INVADERS = ROOT / "dotcade" / "examples" / "blocks", HERE.with_name("invaders")
MATCHES = {
    "blocks-moves": (BLOCKS, [6000]),
    "blocks-both": (BLOCKS, [17_000, 3000]),
    "invaders-moves": (INVADERS, [6000]),
    "invaders-snapshot": (INVADERS, [17_000]),
}


def main():
    boards = {}
    for name, (folder, waits) in MATCHES.items():
        player = Player(folder)
        for ms in waits:
            player.do(*["press b"] * (player.state["screen"] == "pause"), f"wait {ms}", "press b")
        (HERE / f"{name}.bin").write_bytes(player.remote.shell.console.storage.read())
        (HERE / f"{name}.dotcade").write_bytes(native.dump(player.remote.record()))
        world = player.rules
        boards[name] = world.score, world.well if folder == BLOCKS else sorted(world.aliens)
    (HERE / "left.json").write_text(json.dumps(boards) + "\n")


if __name__ == "__main__":
    main()
