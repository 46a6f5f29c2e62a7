"""The files of the site."""

import ast
import html
import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from boards.parts.imports import imported_by
from boards.profile import Profile, load_profile, names
from dotcade import ROOT
from dotcade import files as game_files
from dotcade.kit.folder import EXAMPLES, PACKAGE, open_folders
from dotcade.kit.lineup import chosen_folders, left_out
from dotcade.micropython import STAND_INS
from dotcade.npm import package_folder
from firmware.games import BUILT_IN
from firmware.lang import en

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
    lineup, chosen = profile.lineup, chosen_folders(profile, folders)
    given = [folder.name for folder in open_folders(folders)]
    games = _added_games(profile, chosen) if folders or lineup.games else _examples(chosen)
    added = list(dict.fromkeys(path.split("/")[1] for path in games if path.count("/") > 1))
    menu = list(lineup.games or (*BUILT_IN, *added))
    own = [game for game in given if game in menu]
    title = name or (_title_of(menu[0]) if len(menu) == 1 else "")
    micropython = package_folder(*MICROPYTHON)
    files = _without(left_out(profile), _modules()) | games
    bundle = {
        "name": name or _default_name(given),  # Whatever [console] says, so that the saves stay.
        "panels": _panels(profile),
        "games": menu,
        "ownGames": [*BUILT_IN, *(given or EXAMPLES), *added],
        "lineup": lineup,
        "added": list(added),
        "files": {path: data.decode("latin-1") for path, data in files.items()},
    }
    # Compressed here, since a plain host sends files as they are.
    packed = zlib.compress(json.dumps(bundle, ensure_ascii=False).encode(), 9)
    return {
        **{path.name: path.read_bytes() for path in sorted(_PAGE.glob("[!.]*"))},
        # Not .mjs, which some hosts serve as a type that browsers refuse to run.
        "micropython.js": _MICROPYTHON_CREDIT + (micropython / "micropython.mjs").read_bytes(),
        "micropython.wasm": (micropython / "micropython.wasm").read_bytes(),
        BUNDLE: packed,
        INDEX: _index(title, own, menu, zlib.crc32(packed)),
    }


def _default_name(own: Sequence[str]) -> str:
    """After the maker's first game alone, so that adding another keeps the visitors' saves."""
    return _title_of(own[0]) if own else "Dotcade"


def _title_of(game: str) -> str:
    words = en.WORDS[f"title_{game}"] if game in BUILT_IN else game.replace("_", " ")
    return words.capitalize()


def _added_games(profile: Profile, folders: Sequence[Path]) -> dict[str, bytes]:
    from dotcade.kit.added import files_for_drive  # It loads the simulator, for its checks.

    return files_for_drive(folders, profile)


def _examples(named: Sequence[Path]) -> dict[str, bytes]:
    return {
        f"{PACKAGE}/{folder.name}/{file}": data
        for folder in open_folders([*EXAMPLES.values(), *named])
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


def _without(folders: tuple[str, ...], files: dict[str, bytes]) -> dict[str, bytes]:
    """Of a game that is left out, only what the readers of game files import stays."""
    kept = {path: data for path, data in files.items() if not path.startswith(folders)}
    readers = [path for path in kept if path.startswith("dotcade/files/")]
    for reader in readers if folders else ():
        for module in imported_by(ast.parse(files[reader])):
            if (path := module.replace(".", "/") + ".py") in files and path not in kept:
                kept[path] = files[path]
                readers.append(path)
    return kept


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


def _index(name: str, added: Sequence[str], menu: Sequence[str], version: int) -> bytes:
    titles = [game.replace("_", " ") for game in added]
    words = {
        "bundle": f"{BUNDLE}?{version:x}",  # So that no cache hides a new version of a game.
        "name": name or _default_name(added),
        "title": name or " · ".join([*map(str.capitalize, titles), "Dotcade"]),
        "games": ", ".join(game.replace("_", " ") for game in dict.fromkeys([*added, *menu])),
    }
    escaped = {key: html.escape(text) for key, text in words.items()}
    modules = ["micropython.js", *sorted(path.name for path in _PAGE.glob("[!.]*.js"))]
    links = [
        f'  <link rel="modulepreload" href="{file}">' for file in modules if file != "start.js"
    ]
    page = Template((_PAGE / INDEX).read_text(encoding="utf-8"))
    return page.substitute(escaped, modules="\n".join(links)).encode()
