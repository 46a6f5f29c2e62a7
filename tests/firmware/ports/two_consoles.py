"""Runs on any Python: two linked consoles play four, with an undo, and then battleship."""

from firmware.host.remote import Remote
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A
from hal.framebuffer import Framebuffer
from hal.line import Line
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer
from hal.virtual_input import VirtualClock


class End(Line):
    clock = VirtualClock()
    arriving = b""

    def read(self):
        data, self.arriving = self.arriving[-256:], b""
        return data

    def write(self, data):
        self.other.arriving += data


class Report(Serial):
    def write(self, text):
        print(text)


def switch_on(index):
    parts = Framebuffer(16, 16), VirtualBuzzer(), storages[index], Report()
    return Remote(*parts, speed=200_000, seed=index, line=ends[index])


def wait(ms):
    for _ in range(ms // 20):
        End.clock.sleep(20)
        for console in consoles:
            console.wait(20)


def accept():
    wait(1500)
    consoles[1].press(A)
    wait(1500)


def move(console, cell, columns):
    x, y = console.cursor()
    across, down = cell % columns - x, cell // columns - y
    for button in [LEFT] * -across + [RIGHT] * across + [UP] * -down + [DOWN] * down + [A]:
        console.press(button)
    wait(1000)


def report():
    wait(2000)
    print([[console.state()[key] for key in ("screen", "moves", "result")] for console in consoles])


ends, storages = [End(), End()], [MemoryStorage(), MemoryStorage()]
ends[0].other, ends[1].other = ends[1], ends[0]
consoles = [switch_on(0), switch_on(1)]

consoles[0].start("four", "link")
accept()
move(consoles[0], 24, 5)
consoles[0].press(EXTRA)
wait(200)
for button in (DOWN, A):
    consoles[1].press(button)
wait(200)
for count, cell in enumerate((0, 5, 1, 6, 2, 7, 3)):
    move(consoles[count % 2], cell, 5)
report()

consoles[0].start("battleship", "link")
accept()
shots = [0, 0]
while not consoles[0].state()["result"] and sum(shots) < 200:
    turn = int(consoles[0].state()["turn"] == "second")
    move(consoles[turn], shots[turn], 10)
    shots[turn] += 1
    if sum(shots) == 10:
        consoles[1] = switch_on(1)
        accept()
report()
print(consoles[0].record() == consoles[1].record())
