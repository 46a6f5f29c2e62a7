"""Makes a traceback name the source's files and lines, where the code is compiled."""

from firmware.data import folder_of

_OURS = ("firmware", "hal", "boards")


def traced(report: str) -> tuple[str, list[tuple[str, int]]]:
    """The report as the source would give it, and the file and line of each of its frames."""
    rows, places = report.split("\n"), []
    for index, row in enumerate(rows):
        file, _, rest = row[len('  File "') :].rpartition('", line ')
        if row.startswith('  File "') and file:
            place = file.replace("\\", "/"), int(rest.split(",")[0])
            if "/" not in place[0] and file.split(".")[0] in _OURS:
                place = _in_source(file, place[1])
                rows[index] = f'  File "{place[0]}", line {place[1]}'
            places.append(place)
    return "\n".join(rows), places


def _in_source(module: str, line: int) -> tuple[str, int]:
    """A compiled file may hold several modules, and places.txt lists where each of them begins."""
    found = module.replace(".", "/") + ".py", line
    with open(folder_of(__file__) + "/places.txt") as table:
        for row in table:
            name, start, first, path = row.split()
            if name == module and int(start) <= line:
                found = path, line - int(start) + int(first)
    return found
