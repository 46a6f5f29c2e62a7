"""The files of the site."""

import html
import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from boards.profile import Profile, load_profile, names
from dotcade import ROOT
from dotcade import files as game_files
from dotcade.kit.folder import EXAMPLES, PACKAGE, open_folders
from dotcade.micropython import STAND_INS
from dotcade.npm import package_folder
from firmware.games import BUILT_IN

MICROPYTHON = "@micropython/micropython-webassembly-pyscript", "1.27.0"
INDEX, BUNDLE = "index.html", "console.bin"

_PAGE = ROOT / "simulator" / "web" / "page"
_RUNS_THERE = (
    "hal/*.py",
    "firmware/**/*.py",
    "firmware/**/*.bin",
    "simulator/web/**/*.py",
    "simulator/trial.py",
)
_MICROPYTHON_CREDIT = (
    b"// MicroPython, copyright Damien P. George and contributors, under the MIT licence.\n"
)


def site_files(profile: Profile, folders: Sequence[Path] = (), name: str = "") -> dict[str, bytes]:
    """Each file's name and contents. The page opens with the profile's panel.

    A site with no games of its maker's has the examples.
    """
    games = _added_games(profile, folders) if folders else _examples()
    added = list(dict.fromkeys(path.split("/")[1] for path in games if path.count("/") > 1))
    own = added if folders else []
    micropython = package_folder(*MICROPYTHON)
    bundle = {
        "name": name or _default_name(own),
        "panels": _panels(profile),
        "games": [*BUILT_IN, *added],
        "added": list(added),
        "files": {path: data.decode("latin-1") for path, data in (_modules() | games).items()},
    }
    # Compressed here, since a plain host sends files as they are.
    packed = zlib.compress(json.dumps(bundle, ensure_ascii=False).encode(), 9)
    return {
        **{path.name: path.read_bytes() for path in sorted(_PAGE.glob("[!.]*"))},
        # Not .mjs, which some hosts serve as a type that browsers refuse to run.
        "micropython.js": _MICROPYTHON_CREDIT + (micropython / "micropython.mjs").read_bytes(),
        "micropython.wasm": (micropython / "micropython.wasm").read_bytes(),
        BUNDLE: packed,
        INDEX: _index(name, own, zlib.crc32(packed)),
    }


def _default_name(own: Sequence[str]) -> str:
    """After the maker's first game alone, so that adding another keeps the visitors' saves."""
    return own[0].replace("_", " ").capitalize() if own else "Dotcade"


def _added_games(profile: Profile, folders: Sequence[Path]) -> dict[str, bytes]:
    from dotcade.kit.added import files_for_drive  # It loads the simulator, for its checks.

    return files_for_drive(folders, profile)


def _examples() -> dict[str, bytes]:
    return {
        f"{PACKAGE}/{folder.name}/{file}": data
        for folder in open_folders(EXAMPLES.values())
        for file, data in folder.board_files().items()
    }


def _modules() -> dict[str, bytes]:
    paths = sorted(path for pattern in _RUNS_THERE for path in ROOT.glob(pattern))
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    files |= {path.name: path.read_bytes() for path in sorted(STAND_INS.glob("*.py"))}
    del files["__init__.py"]
    parsers = sorted(Path(game_files.__file__).parent.glob("[!_]*.py"))
    files |= {f"dotcade/files/{path.name}": path.read_bytes() for path in parsers}
    return {path: data for path, data in files.items() if "/." not in path}


def _panels(first: Profile) -> list[dict[str, Any]]:
    """Each kind and size of panel, as the first of the builds that have it."""
    builds: dict[str, list[Profile]] = {}
    others = [load_profile(name) for name in names() if name != first.name]
    for profile in (first, *sorted(others, key=_order)):
        builds.setdefault(profile.panel.title, []).append(profile)
    return [
        {
            "builds": [build.name for build in (profile, *alike)],
            "title": title.replace("x", "×", 1),
            "width": profile.width,
            "height": profile.height,
            "darkest": profile.darkest,
            "speed": profile.speed,
            "ledColour": profile.panel.led_colour or 0,
            "levels": list(map(profile.panel.as_lit, range(256))),
        }
        for title, (profile, *alike) in builds.items()
    ]


def _order(profile: Profile) -> tuple[int, int]:
    """The largest panel first, and of its builds the one with the simplest chip."""
    return -profile.width * profile.height, profile.speed


def _index(name: str, added: Sequence[str], version: int) -> bytes:
    titles = [game.replace("_", " ") for game in added]
    words = {
        "bundle": f"{BUNDLE}?{version:x}",  # So that no cache hides a new version of a game.
        "name": name or _default_name(added),
        "title": name or " · ".join([*map(str.capitalize, titles), "Dotcade"]),
        "games": ", ".join([*titles, *BUILT_IN]),
    }
    escaped = {key: html.escape(text) for key, text in words.items()}
    modules = ["micropython.js", *sorted(path.name for path in _PAGE.glob("[!.]*.js"))]
    links = [
        f'  <link rel="modulepreload" href="{file}">' for file in modules if file != "start.js"
    ]
    page = Template((_PAGE / INDEX).read_text(encoding="utf-8"))
    return page.substitute(escaped, modules="\n".join(links)).encode()
