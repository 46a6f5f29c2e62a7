"""What the window offers besides the console's buttons, and the key for each."""

import sys
from enum import Enum

import pygame

_MAC = sys.platform == "darwin"
COMMAND_KEY = pygame.KMOD_GUI if _MAC else pygame.KMOD_CTRL


class Tool(Enum):
    NEW = "New", "Ctrl+N"
    OPEN = "Open", "Ctrl+O"
    SAVE = "Save", "Ctrl+S"
    SAVE_AS = "Save As", "Ctrl+Shift+S"
    PRINT = "Print", "Ctrl+P"
    COPY = "Copy", "Ctrl+C"
    PASTE = "Paste", "Ctrl+V"
    METER = "Meter", "F3"
    SCRIPT = "Script", "F8"
    GIF = "GIF", "F9"
    SCREENSHOT = "Screenshot", "F12"
    QUIT = "Quit", "Ctrl+Q"

    def __init__(self, label: str, keys: str) -> None:
        self.label = label
        self.keys = keys
        self.hint = keys.replace("Ctrl", "Cmd") if _MAC else keys


FILE_TOOLS = (Tool.NEW, Tool.OPEN, Tool.SAVE, Tool.SAVE_AS, Tool.PRINT)
_BY_KEYS = {tool.keys: tool for tool in Tool}


def tool_for(event: pygame.Event) -> Tool | None:
    """The tool that a key press asks for."""
    if event.mod & pygame.KMOD_ALT:
        return None
    name = pygame.key.name(event.key, use_compat=False).upper()
    # On a layout such as Russian, a shortcut is where its Latin letter would be.
    if not name.isascii() and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        name = chr(ord("A") + event.scancode - pygame.KSCAN_A)
    command, shift = bool(event.mod & COMMAND_KEY), bool(event.mod & pygame.KMOD_SHIFT)
    return _BY_KEYS.get("Ctrl+" * command + "Shift+" * shift + name)
