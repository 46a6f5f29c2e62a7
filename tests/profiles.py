"""Profiles for tests."""

from boards.profile import load_profile, names

BUILT_IN = [load_profile(name) for name in names()]
FLASHABLE = [profile for profile in BUILT_IN if not profile.board.linux]


def own_profile(folder, base, text=""):
    """A user's file that starts from a built-in profile."""
    path = folder / "mine.toml"
    path.write_text(f'base = "{base}"\n{text}\n', encoding="utf-8")
    return load_profile(path)


def pins_of(profile, section):
    """The pins that the profile gives under this section, in order."""
    wires = [wire for part in profile.parts for wire in part.wires()]
    return [wire.pin for wire in wires if wire.key.startswith(section)]
