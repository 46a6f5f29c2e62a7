"""The module that boards.startup writes from the profile."""

from hal.buttons import Buttons
from hal.buzzer import Buzzer
from hal.console import Console
from hal.display import Display

PROFILE: str
SPEED: int
LINEUP: tuple[tuple[str, ...], str, str] | None  # The profile's [console] section.
FLASH: tuple[bool, bool, bool]  # The last arguments of NvmStorage.

def display() -> Display: ...
def buzzer() -> Buzzer: ...
def buttons() -> Buttons: ...
def attach(console: Console) -> None:
    """Start each further part, as the console's attribute that is named after its section."""
