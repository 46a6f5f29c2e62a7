"""Packages from npm, each installed once in the user's cache folder."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import click
from filelock import FileLock
from platformdirs import user_cache_path

from dotcade.errors import UserError

NODE_PAGE = "https://nodejs.org/en/download"


def package_folder(name: str, version: str) -> Path:
    """Where that version of the package is: on NODE_PATH, or else in the cache."""
    searched = [Path(part) for part in os.environ.get("NODE_PATH", "").split(os.pathsep) if part]
    for modules in searched:
        if _version(modules / name) == version:
            return modules / name
    home = user_cache_path("dotcade", appauthor=False) / "npm" / f"{name.split('/')[-1]}-{version}"
    home.parent.mkdir(parents=True, exist_ok=True)
    folder = home / "node_modules" / name
    with FileLock(f"{home}.lock"):
        if _version(folder) != version:
            _install(f"{name}@{version}", home)
    return folder


def _version(folder: Path) -> str | None:
    try:
        return str(json.loads((folder / "package.json").read_bytes())["version"])
    except (OSError, ValueError, KeyError):
        return None


def _install(package: str, home: Path) -> None:
    npm = shutil.which("npm")
    if not npm:
        raise UserError(f"npm is needed to fetch {package}; it comes with Node.js: {NODE_PAGE}")
    click.echo(f"Fetching {package} with npm, once.", err=True)
    # Moved into place when whole, so that an interrupted download leaves nothing behind.
    with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
        draft = Path(scratch) / "draft"
        draft.mkdir()
        quiet = "--no-save --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error"
        command = [npm, "install", *quiet.split(), "--prefix", str(draft), package]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            cause = done.stderr.strip().partition("\n")[0]
            raise UserError(f"npm could not fetch {package} ({cause}); check the connection")
        shutil.rmtree(home, ignore_errors=True)
        draft.rename(home)
