"""The module that `dotcade flash` writes from the profile, since a board cannot read TOML."""

from microcontroller import Pin

from hal.drivers.bitmap import BitmapDisplay

PROFILE: str
SPEED: int
NVM_APPENDS: bool
BUTTONS: tuple[Pin, ...]
BUZZER: Pin

def display() -> BitmapDisplay: ...
