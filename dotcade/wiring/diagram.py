"""A profile's wiring diagram: the board on the left, and a straight wire to each part."""

from collections.abc import Sequence

from boards.parts.scanned import E_OR_GROUND
from boards.parts.sheet import GROUND, PLUG, Connection, Point, Sheet, Tile
from boards.profile import Profile
from dotcade.wiring import guide
from dotcade.wiring.svg import FAINT, INK, Drawing

WIDTH, ROW, TOP = 900, 24, 56
BOARD_LEFT, BOARD_RIGHT = 20, 240
PANEL_LEFT, PANEL_RIGHT = 450, 730
SUPPLY_LEFT = 780
RAIL = 620  # The ground that the push buttons share.
MAP = 150  # The greatest height of the little map inside the panel's box.

RED, GREEN, BLUE = "#d62828", "#2a9d3f", "#1d6fd6"
AMBER, PURPLE, TEAL = "#d98500", "#8344c5", "#0b8a8f"
PART = "#f3f4f6"
_GREY = "#9aa1ac"
_COLOURS = {
    **dict.fromkeys(("R1", "R2", "VCC", "VIN"), RED),
    **dict.fromkeys(("G1", "G2", "DIN"), GREEN),
    **dict.fromkeys(("B1", "B2", "SDA"), BLUE),
    **dict.fromkeys((*"ABCDE+", E_OR_GROUND, "SCL", "CS"), AMBER),
    **dict.fromkeys(("CLK", "LAT", "OE"), PURPLE),
    GROUND: INK,
    PLUG: _GREY,
}
_MIDDLE = (PANEL_LEFT + PANEL_RIGHT) / 2
_MAP_WIDTH = PANEL_RIGHT - PANEL_LEFT - 40


def draw(profile: Profile) -> str:
    title = f"Dotcade wiring: {profile.name}"
    drawing = Drawing(WIDTH, title)
    drawing.text(BOARD_LEFT, 28, title, font_size="18", font_weight="bold")
    sheets = guide.sheets(profile)
    bottom = TOP + sum(_height(sheet) + ROW for sheet in sheets) - ROW
    drawing.box(BOARD_LEFT, TOP, BOARD_RIGHT - BOARD_LEFT, bottom - TOP, "#e6f4ea")
    _heading(drawing, BOARD_LEFT, BOARD_RIGHT, TOP, profile.board.title)
    top: float = TOP
    for sheet in sheets:
        _part(drawing, sheet, top)
        top += _height(sheet) + ROW
    return drawing.finish(bottom + 20)


def _wired_height(sheet: Sheet) -> float:
    """Of the heading and the wires, or of the supply's wires if those reach further."""
    return ROW * max(len(sheet.connections) + 1.75, 4.75 if sheet.supply else 0)


def _height(sheet: Sheet) -> float:
    chain = _map_size(sheet.chain)[1] + 2 * ROW if sheet.chain else 0
    return _wired_height(sheet) + chain + ROW * (len(sheet.notes) + 0.25)


def _heading(drawing: Drawing, left: float, right: float, top: float, text: str) -> None:
    size = min(13, 1.6 * (right - left) / len(text))
    drawing.text(
        (left + right) / 2, top + 20, text, "middle", font_weight="bold", font_size=f"{size:.3g}"
    )


def _part(drawing: Drawing, sheet: Sheet, top: float) -> None:
    drawing.box(PANEL_LEFT, top, PANEL_RIGHT - PANEL_LEFT, _height(sheet), PART)
    _heading(drawing, PANEL_LEFT, PANEL_RIGHT, top, sheet.title)
    rows = [top + ROW * (2.25 + row) for row in range(len(sheet.connections))]
    for y, connection in zip(rows, sheet.connections, strict=True):
        _wire(drawing, connection, y, sheet.inline.get(connection.signal, ()))
        if sheet.switches:
            _switch(drawing, connection.signal, y, rows[-1])
        else:
            label = connection.end if connection.signal == PLUG else connection.signal
            drawing.text(PANEL_LEFT + 12, y, label, font_weight="bold")
    if sheet.socket:
        _socket_map(drawing, sheet.socket, PANEL_LEFT + 135, top + 6 * ROW)
    if sheet.supply:
        _supply(drawing, sheet, top)
    y = top + _wired_height(sheet) + ROW / 2
    if sheet.chain:
        y = _chain_map(drawing, sheet.chain, y) + ROW
    for row, note in enumerate(sheet.notes):
        drawing.text(_MIDDLE, y + row * ROW, note, "middle", FAINT, font_size="12")


def _wire(drawing: Drawing, connection: Connection, y: float, inline: Sequence[str]) -> None:
    colour = _COLOURS.get(connection.signal, TEAL)
    thickness = 14 if connection.signal == PLUG else 2
    drawing.line((BOARD_RIGHT, y), (PANEL_LEFT, y), colour=colour, thickness=thickness)
    for x in (BOARD_RIGHT, PANEL_LEFT):
        drawing.dot(x, y, colour)
    drawing.text(BOARD_LEFT + 12, y, connection.place, colour=FAINT)
    drawing.text(BOARD_RIGHT - 12, y, connection.pin, "end", font_weight="bold")
    x = BOARD_RIGHT + 25
    for label in inline:
        width = 8 * len(label) + 14
        drawing.box(x, y - 10, width, 20, PART)
        drawing.text(x + width / 2, y, label, "middle", font_size="12")
        x += width + 20


def _switch(drawing: Drawing, signal: str, y: float, ground: float) -> None:
    if signal == GROUND:
        drawing.line((PANEL_LEFT, y), (RAIL, y))
        return
    left, right = PANEL_LEFT + 50, PANEL_LEFT + 80
    drawing.line((PANEL_LEFT, y), (left, y), (right - 2, y - 10))
    drawing.line((right, y), (RAIL, y), (RAIL, ground))
    drawing.dot(left, y, "#fff")
    drawing.dot(right, y, "#fff")
    drawing.dot(RAIL, y)
    drawing.text(RAIL + 14, y, signal.upper(), font_weight="bold")


def _socket_map(drawing: Drawing, signals: Sequence[str], left: float, top: float) -> None:
    drawing.text(left + 30, top - 18, "input socket, from behind", "middle", FAINT)
    drawing.box(left, top, 60, 8 * ROW + 8, "#fff")
    drawing.box(left - 5, top + 3.5 * ROW + 4, 10, ROW, INK)  # The notch.
    for at, signal in enumerate(signals):
        y, on_right = top + 16 + at // 2 * ROW, at % 2
        drawing.dot(left + 20 + 20 * on_right, y, _COLOURS[signal], radius=5)
        drawing.text(left - 10 + 78 * on_right, y, signal, "start" if on_right else "end")


def _map_size(chain: Sequence[Tile]) -> tuple[float, float, float]:
    """The map's width and height, and the pitch of its pixels."""
    width = max(tile.x + tile.width for tile in chain)
    height = max(tile.y + tile.height for tile in chain)
    pitch = min(_MAP_WIDTH / width, MAP / height)
    return width * pitch, height * pitch, pitch


def _chain_map(drawing: Drawing, chain: Sequence[Tile], top: float) -> float:
    """Returns where its caption is."""
    width, height, pitch = _map_size(chain)

    def on_map(point: Point) -> Point:
        return _MIDDLE - width / 2 + point[0] * pitch, top + point[1] * pitch

    for number, tile in enumerate(chain, 1):
        drawing.box(*on_map((tile.x, tile.y)), tile.width * pitch, tile.height * pitch, "#fff")
        if tile.path:
            drawing.line(*map(on_map, _corners(tile.path)), colour=_GREY, thickness=1)
        x, y = on_map((tile.x + tile.width / 2, tile.y + tile.height / 2))
        if len(chain) > 1:
            drawing.text(x, y, str(number), "middle", font_size="16", font_weight="bold")
        if tile.turn:
            drawing.text(x, y + 12, f"{tile.turn}°", "middle", FAINT, font_size="10")
    inlets = [on_map(tile.inlet) for tile in chain if tile.inlet]
    for inlet in inlets:
        drawing.dot(*inlet, GREEN, radius=4.5)
    caption = "from the front; a green dot is an input" if inlets else "from the front"
    drawing.text(_MIDDLE, top + height + ROW, caption, "middle", FAINT, font_size="12")
    return top + height + ROW


def _corners(path: Sequence[Point]) -> list[Point]:
    turns = [
        point
        for before, point, after in zip(path, path[1:], path[2:], strict=False)
        if before[0] != after[0] and before[1] != after[1]
    ]
    return [path[0], *turns, path[-1]]


def _supply(drawing: Drawing, sheet: Sheet, top: float) -> None:
    drawing.box(SUPPLY_LEFT, top + ROW, WIDTH - 15 - SUPPLY_LEFT, 4 * ROW, "#fdeaea")
    for row, line in enumerate(sheet.supply):
        drawing.text((SUPPLY_LEFT + WIDTH - 15) / 2, top + 2 * ROW + row * 20, line, "middle")
    plus, minus = top + 2 * ROW, top + 4 * ROW
    for y, label, colour in ((plus, "5 V", RED), (minus, GROUND, INK)):
        drawing.line((PANEL_RIGHT, y), (SUPPLY_LEFT, y), colour=colour, thickness=4)
        drawing.text(PANEL_RIGHT - 8, y, label, "end", font_weight="bold")
    if sheet.capacitor:
        x, middle = (PANEL_RIGHT + SUPPLY_LEFT) / 2, (plus + minus) / 2
        for rail, plate in ((plus, middle - 3), (minus, middle + 3)):
            drawing.line((x, rail), (x, plate), (x - 10, plate), (x + 10, plate))
        drawing.text(x + 7, middle - 12, "+")
        drawing.text(x, minus + 14, sheet.capacitor, "middle", font_size="11")
