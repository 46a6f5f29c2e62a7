"""A profile's wiring diagram: the board on the left, and a straight wire to each part."""

from boards.panels import Hub75Bonnet, Panel, Ws2812
from boards.profile import Profile
from dotcade.wiring import guide
from dotcade.wiring.guide import GROUND, PLUG, Connection
from dotcade.wiring.svg import FAINT, INK, Drawing
from hal.drivers.ws2812_chain import layout

WIDTH, ROW, TOP = 900, 24, 56
BOARD_LEFT, BOARD_RIGHT = 20, 240
PANEL_LEFT, PANEL_RIGHT = 450, 730
SUPPLY_LEFT = 780
RAIL = 620  # The ground that the buttons and the buzzer share.
MAP = 150  # The side of the little map inside the panel's box.

RED, GREEN, BLUE = "#d62828", "#2a9d3f", "#1d6fd6"
AMBER, PURPLE, TEAL = "#d98500", "#8344c5", "#0b8a8f"
PART = "#f3f4f6"
_COLOURS = {
    **dict.fromkeys(("R1", "R2"), RED),
    **dict.fromkeys(("G1", "G2", "DIN"), GREEN),
    **dict.fromkeys(("B1", "B2"), BLUE),
    **dict.fromkeys("ABCDE+", AMBER),
    **dict.fromkeys(("CLK", "LAT", "OE"), PURPLE),
    GROUND: INK,
    PLUG: "#9aa1ac",
}


def draw(profile: Profile) -> str:
    wiring = guide.wiring(profile)
    title = f"Dotcade wiring: {profile.name}"
    panel_height = max(ROW * len(wiring.panel), MAP + 2 * ROW) + 2 * ROW
    controls_top = TOP + panel_height + 1.5 * ROW
    bottom = controls_top + ROW * (len(wiring.buttons) + 3.5)

    drawing = Drawing(WIDTH, title)
    drawing.text(BOARD_LEFT, 28, title, font_size="18", font_weight="bold")
    drawing.box(BOARD_LEFT, TOP, BOARD_RIGHT - BOARD_LEFT, bottom - TOP, "#e6f4ea")
    _heading(drawing, BOARD_LEFT, BOARD_RIGHT, profile.board.title)
    _panel(drawing, profile, wiring.panel, panel_height)
    _power(drawing, profile)
    _controls(drawing, wiring, controls_top)
    return drawing.finish(bottom + 20)


def _heading(drawing: Drawing, left: float, right: float, text: str) -> None:
    drawing.text((left + right) / 2, TOP + 20, text, "middle", font_weight="bold")


def _wire(drawing: Drawing, connection: Connection, y: float, to: float) -> None:
    colour = _COLOURS.get(connection.signal, TEAL)
    thickness = 14 if connection.signal == PLUG else 2
    drawing.line((BOARD_RIGHT, y), (to, y), colour=colour, thickness=thickness)
    drawing.dot(BOARD_RIGHT, y, colour)
    drawing.text(BOARD_LEFT + 12, y, connection.place, colour=FAINT)
    drawing.text(BOARD_RIGHT - 12, y, connection.pin, "end", font_weight="bold")


def _inline(drawing: Drawing, x: float, y: float, width: float, label: str) -> None:
    drawing.box(x, y - 10, width, 20, PART)
    drawing.text(x + width / 2, y, label, "middle", font_size="12")


def _panel(drawing: Drawing, profile: Profile, wires: list[Connection], height: float) -> None:
    panel = profile.panel
    drawing.box(PANEL_LEFT, TOP, PANEL_RIGHT - PANEL_LEFT, height, PART)
    _heading(drawing, PANEL_LEFT, PANEL_RIGHT, f"{guide.panel_name(panel)} panel")
    first = TOP + 2 * ROW + 6
    for row, connection in enumerate(wires):
        y = first + row * ROW
        _wire(drawing, connection, y, PANEL_LEFT)
        drawing.dot(PANEL_LEFT, y, _COLOURS[connection.signal])
        label = "input socket" if connection.signal == PLUG else connection.signal
        drawing.text(PANEL_LEFT + 12, y, label, font_weight="bold")
    if isinstance(panel, Ws2812):
        _inline(drawing, BOARD_RIGHT + 25, first, 90, "74AHCT125")
        _inline(drawing, BOARD_RIGHT + 135, first, 50, "330 Ω")
        drawing.text(BOARD_RIGHT + 70, first - 22, "on 5 V; OE to GND", "middle", FAINT)
        _chain_map(drawing, panel, PANEL_LEFT + 75, first)
    elif not guide.plugs_in(profile):
        _socket_map(drawing, panel, PANEL_LEFT + 130, first + 4 * ROW)
    elif guide.needs_e_jumper(profile):
        drawing.text(PANEL_LEFT + 12, first + 4 * ROW, "Close the board's address E jumper.")


def _socket_map(drawing: Drawing, panel: Panel, left: float, top: float) -> None:
    drawing.text(left + 30, top - 18, "input socket, from behind", "middle", FAINT)
    drawing.box(left, top, 60, 8 * ROW + 8, "#fff")
    drawing.box(left - 5, top + 3.5 * ROW + 4, 10, ROW, INK)  # The notch.
    for at, signal in enumerate(guide.socket_signals(panel)):
        y, on_right = top + 16 + at // 2 * ROW, at % 2
        drawing.dot(left + 20 + 20 * on_right, y, _COLOURS[signal], radius=5)
        drawing.text(left - 10 + 78 * on_right, y, signal, "start" if on_right else "end")


def _chain_map(drawing: Drawing, panel: Ws2812, left: float, top: float) -> None:
    """The path of the data, as the driver itself lays it out."""
    pitch = MAP / max(panel.width, panel.height)
    places = layout(**panel.layout)
    centres = [
        (left + (at % panel.width + 0.5) * pitch, top + (at // panel.width + 0.5) * pitch)
        for at in sorted(range(len(places)), key=places.__getitem__)
    ]
    per_tile = panel.tile_width * panel.tile_height
    for number, start in enumerate(range(0, len(centres), per_tile), 1):
        path = centres[start : start + per_tile]
        turns = [
            point
            for before, point, after in zip(path, path[1:], path[2:], strict=False)
            if before[0] != after[0] and before[1] != after[1]
        ]
        drawing.line(path[0], *turns, path[-1], colour=_COLOURS[PLUG], thickness=1)
        drawing.dot(*path[0], GREEN, radius=4.5)
        if per_tile < len(centres):
            x, y = (sum(axis) / per_tile for axis in zip(*path, strict=True))
            drawing.text(x, y, str(number), "middle", font_size="18", font_weight="bold")
    caption = "from the front; a green dot is a DIN"
    drawing.text((PANEL_LEFT + PANEL_RIGHT) / 2, top + MAP + 18, caption, "middle", FAINT)


def _power(drawing: Drawing, profile: Profile) -> None:
    panel = profile.panel
    lines = ["Supply", guide.supply(panel)]
    if guide.powered_by_board(profile):
        lines = ["The board's", "screw posts"]
    elif isinstance(panel, Hub75Bonnet):
        lines.append("on Bonnet")
    drawing.box(SUPPLY_LEFT, TOP + ROW, WIDTH - 15 - SUPPLY_LEFT, 4 * ROW, "#fdeaea")
    for row, line in enumerate(lines):
        drawing.text((SUPPLY_LEFT + WIDTH - 15) / 2, TOP + 2 * ROW + row * 20, line, "middle")
    plus, minus = TOP + 2 * ROW, TOP + 4 * ROW
    for y, label, colour in ((plus, "5 V", RED), (minus, GROUND, INK)):
        drawing.line((PANEL_RIGHT, y), (SUPPLY_LEFT, y), colour=colour, thickness=4)
        drawing.text(PANEL_RIGHT - 8, y, label, "end", font_weight="bold")
    if isinstance(panel, Ws2812):
        x, middle = (PANEL_RIGHT + SUPPLY_LEFT) / 2, (plus + minus) / 2
        for rail, plate in ((plus, middle - 3), (minus, middle + 3)):
            drawing.line((x, rail), (x, plate), (x - 10, plate), (x + 10, plate))
        drawing.text(x + 7, middle - 12, "+")
        drawing.text(x, minus + 14, "1000 µF", "middle", font_size="11")


def _controls(drawing: Drawing, wiring: guide.Wiring, top: float) -> None:
    left, right = PANEL_LEFT, PANEL_LEFT + 30
    y = top
    for button in wiring.buttons:
        _wire(drawing, button, y, left)
        drawing.line((left, y), (right - 2, y - 10))
        drawing.line((right, y), (RAIL, y))
        drawing.dot(left, y, "#fff")
        drawing.dot(right, y, "#fff")
        drawing.dot(RAIL, y)
        drawing.text(right + 14, y - 9, f"button {button.signal.upper()}")
        y += ROW
    y += ROW / 2
    _wire(drawing, wiring.buzzer, y, left)
    _inline(drawing, BOARD_RIGHT + 80, y, 50, "100 Ω")
    drawing.line((left, y), (RAIL, y))
    drawing.dot(RAIL, y)
    _inline(drawing, left, y, 130, "+  passive piezo  −")
    y += 1.5 * ROW
    _wire(drawing, wiring.ground, y, RAIL)
    drawing.line((RAIL, top), (RAIL, y + 1))
