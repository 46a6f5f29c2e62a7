"""The files that make up a console on a drive."""

from collections.abc import Collection, Iterable

from boards.panels import Hub75, Ws2812
from boards.profile import Profile
from dotcade import ROOT
from dotcade.compiling import compile_console
from dotcade.compiling.cache import fingerprint

START_FILE = "code.py"
SETTINGS_FILE = "boards/settings.py"
_RENAMED = {"firmware/main.py": START_FILE, "boards/safemode.py": "safemode.py"}
_DRIVERS = ("bitmap", "keypad_buttons", "nvm_storage", "pwm_buzzer", "ticks_clock", "usb_serial")
_PANEL_DRIVERS = {Hub75.kind: ("hub75",), Ws2812.kind: ("ws2812", "ws2812_chain")}


def drive_files(
    profile: Profile, *, compiled: bool = False, keep: Collection[str] = ()
) -> dict[str, bytes]:
    """Each path on the drive with its contents. Compiling leaves the names in `keep` alone."""
    if not compiled:
        return _source_files(profile)
    files = compile_console(_source_files(profile), keep)
    # Modules of two builds cannot work together. With this line code.py changes whenever they do,
    # so that flashing takes it away first and writes it last.
    files[START_FILE] += f"# Compiled as {fingerprint(sorted(files.items()))}.\n".encode()
    return files


def _source_files(profile: Profile) -> dict[str, bytes]:
    """The project's own bytes, but for the settings."""
    drivers = ("__init__", *_DRIVERS, *_PANEL_DRIVERS[profile.panel.kind])
    patterns = (
        "hal/*.py",
        *(f"hal/drivers/{driver}.py" for driver in drivers),
        *(f"boards/{module}.py" for module in ("__init__", "boot", "safemode")),
        "firmware/**/*.py",
        "firmware/**/*.bin",
    )
    files = {SETTINGS_FILE: settings_source(profile).encode("ascii")}
    for pattern in patterns:
        for path in ROOT.glob(pattern):
            name = path.relative_to(ROOT).as_posix()
            if "/." not in name:
                files[_RENAMED.get(name, name)] = path.read_bytes()
    return files


def settings_source(profile: Profile) -> str:
    """The profile as the module that boards/settings.pyi describes."""
    panel = profile.panel
    assert isinstance(panel, Hub75 | Ws2812)
    imports, display = _hub75(panel, profile) if isinstance(panel, Hub75) else _ws2812(panel)
    return f'''\
"""Written by `dotcade flash`. To change it, edit the profile and flash again."""

import board
{imports}

PROFILE = {profile.name!a}
SPEED = {profile.speed}
NVM_APPENDS = {all(board.chip.nvm_appends for board in profile.boards)}
BUTTONS = {_pins(profile.buttons)}
BUZZER = board.{profile.buzzer}


{display}
'''


def _pins(names: Iterable[str]) -> str:
    return f"({', '.join(f'board.{name}' for name in names)})"


def _double_buffer(panel: Hub75, profile: Profile) -> str:
    """A second scan buffer is 8 KB on a Pico, which the games need more.

    Without one, each refresh rewrites the buffer that is being scanned. Where the colour and clock
    pins share a byte of the port, as on a MatrixPortal M4, unchanged rows keep their values.
    Otherwise the buffer is cleared first, and a row can miss one scan.
    """
    roomy = [board.id for board in profile.boards if not board.chip.short_of_memory]
    if panel.double_buffer is not None:
        return str(panel.double_buffer)
    if 0 < len(roomy) < len(profile.boards):
        return f"board.board_id in {roomy}"
    return str(bool(roomy))


def _hub75(panel: Hub75, profile: Profile) -> tuple[str, str]:
    imports = "import displayio\nimport rgbmatrix\n\nfrom hal.drivers.hub75 import Hub75"
    display = f"""\
def display() -> Hub75:
    displayio.release_displays()
    matrix = rgbmatrix.RGBMatrix(
        width={panel.width},
        height={panel.height},
        bit_depth={panel.bit_depth},
        doublebuffer={_double_buffer(panel, profile)},
        rgb_pins={_pins(panel.rgb_pins)},
        addr_pins={_pins(panel.address_pins)},
        clock_pin=board.{panel.clock_pin},
        latch_pin=board.{panel.latch_pin},
        output_enable_pin=board.{panel.output_enable_pin},
    )
    return Hub75(matrix, {panel.bit_depth}, "{panel.colour_order}")"""
    return imports, display


def _ws2812(panel: Ws2812) -> tuple[str, str]:
    imports = (
        "\nfrom hal.drivers.ws2812 import Ws2812"
        "\nfrom hal.drivers.ws2812_chain import Chain, layout"
    )
    arguments = "".join(f"        {key}={value},\n" for key, value in panel.layout.items())
    chain = f'{panel.width}, {panel.height}, places, "{panel.colour_order}", {panel.max_level}'
    display = f"""\
def display() -> Ws2812:
    places = layout(
{arguments}    )
    return Ws2812(board.{panel.pin}, Chain({chain}))"""
    return imports, display
