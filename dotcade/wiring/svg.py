"""The few SVG shapes that a wiring diagram is made of."""

from xml.etree import ElementTree

INK = "#1f2430"
FAINT = "#5b6472"


class Drawing:
    def __init__(self, width: int, title: str) -> None:
        self._width = width
        self._root = ElementTree.Element(
            "svg",
            {
                "xmlns": "http://www.w3.org/2000/svg",
                "font-family": "Helvetica, Arial, sans-serif",
                "font-size": "13",
            },
        )
        self._add("title").text = _printable(title)
        self._add("rect", width="100%", height="100%", fill="#fff")

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        self._add("rect", x=x, y=y, width=width, height=height, rx=5, fill=fill, stroke=INK)

    def line(self, *points: tuple[float, float], colour: str = INK, thickness: float = 2) -> None:
        path = " ".join(f"{x:g},{y:g}" for x, y in points)
        self._add("polyline", points=path, fill="none", stroke=colour, stroke_width=thickness)

    def dot(self, x: float, y: float, fill: str = INK, radius: float = 3.5) -> None:
        self._add("circle", cx=x, cy=y, r=radius, fill=fill, stroke=INK)

    def text(
        self, x: float, y: float, text: str, anchor: str = "start", colour: str = INK, **style: str
    ) -> None:
        """`y` is the middle of the line of text."""
        element = self._add("text", x=x, y=y + 4.5, text_anchor=anchor, fill=colour, **style)
        element.text = _printable(text)

    def finish(self, height: float) -> str:
        size = {"width": f"{self._width}", "height": f"{height:g}"}
        self._root.attrib |= size | {"viewBox": f"0 0 {self._width} {height:g}"}
        ElementTree.indent(self._root, space="")
        return ElementTree.tostring(self._root, encoding="unicode") + "\n"

    def _add(self, tag: str, **attributes: str | float) -> ElementTree.Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{value:g}"
            for name, value in attributes.items()
        }
        return ElementTree.SubElement(self._root, tag, written)


def _printable(text: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
