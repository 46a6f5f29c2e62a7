"""Plays the first free cell, or misbehaves as its argument says. Logs to the next, if given."""

import os
import sys
import time
from pathlib import Path

manner, *log = sys.argv[1:]
taken = set()
print("A banner, as many engines have", flush=True)
for line in sys.stdin:
    for name in log:
        with Path(name).open("a") as file:
            file.write(line)
    word, _, rest = line.strip().partition(" ")
    if word == "START":
        size = int(rest)
        if manner != "mute":
            print("ERROR no" if manner == "refuse" else "OK", flush=True)
    elif word == "TURN" or "," in word:
        taken.add(",".join((rest or word).split(",")[:2]))
    if word not in ("BEGIN", "TURN", "DONE"):
        continue
    if manner == "die":
        print("noise\n" * 100_000 + "no weights.bin", file=sys.stderr, flush=True)
        os._exit(1)
    if manner == "hang":
        time.sleep(60)
    while manner in ("chatter", "endless"):
        print("MESSAGE thinking", end="\n" * (manner == "chatter"))
    move = next(c for y in range(size) for x in range(size) if (c := f"{x},{y}") not in taken)
    taken.add(move)
    wrong = {"taken": "0,0", "outside": f"{size},0", "nonsense": "pass"}
    print(f"MESSAGE hello\n\nDEBUG 1,1\n{wrong.get(manner, move)}", flush=True)
