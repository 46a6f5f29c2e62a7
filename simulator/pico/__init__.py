"""Real CircuitPython on an emulated Raspberry Pi Pico. docs/emulator.md is the manual."""

from simulator.pico.emulated import STARTED_MS, EmulatedPico, Note

__all__ = ["STARTED_MS", "EmulatedPico", "Note"]
