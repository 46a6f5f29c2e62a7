"""`dotcade flash`, as a user meets it."""

import errno
import shutil
import subprocess
import sys
import tomllib
from contextlib import nullcontext

import pytest
from packaging.requirements import Requirement

from boards.catalogue import CHIPS
from boards.profile import load_profile
from dotcade import ROOT
from dotcade.errors import UserError
from dotcade.flashing import writer
from dotcade.flashing.contents import console_with_games
from dotcade.flashing.drives import identify
from dotcade.flashing.protection import BOOT_LINES
from dotcade.flashing.uf2 import Uf2
from dotcade.quoting import command_line
from firmware.memory.lifetimes import SET_ASIDE
from tests.commands import output_of
from tests.dotcade.kit.games import write_game
from tests.effort import brief_checks
from tests.profiles import own_profile

HEAP_SETTING = b"CIRCUITPY_HEAP_START_SIZE = 98304\n"


def contents(drive):
    files = (path for path in drive.rglob("*") if path.is_file())
    return {path.relative_to(drive).as_posix(): path.read_bytes() for path in files}


def test_the_source_arrives_byte_for_byte_and_nothing_of_the_desktop_does(board, flash):
    drive = board("raspberry_pi_pico2")
    assert "shortened" not in flash("--source", "--board", "pico-hub75")
    files = contents(drive)
    assert files.pop("code.py") == (ROOT / "firmware/main.py").read_bytes()
    assert files.pop("safemode.py") == (ROOT / "boards/safemode.py").read_bytes()
    assert files.pop("settings.toml") == HEAP_SETTING
    assert files.pop("boot.py") == BOOT_LINES and files.pop("dotcade.sav")
    assert files.pop("boards/__init__.py") == b""  # What it holds is for programs.
    for path in files.keys() - {"boot_out.txt", "dotcade.json", "boards/settings.py"}:
        assert files[path] == (ROOT / path).read_bytes()
    assert {"firmware/games/gomoku/rules.py", "hal/drivers/hub75.py"} <= files.keys()
    unwanted = ("ws2812", "pi_", "file_storage", "profile", ".toml", ".pyc", "main.py")
    assert [path for path in files if any(word in path for word in unwanted)] == []


@pytest.mark.parametrize("name", ["pico-hub75", "pico-ws2812-32"])
def test_the_drive_alone_can_build_the_console(board, flash, name):
    drive = board("raspberry_pi_pico2")
    flash("--board", name, "--source")
    program = f"""
import sys
from tests.stand_ins.circuitpython import Machine
with Machine("raspberry_pi_pico").running():
    for module in [m for m in sys.modules if m.split(".")[0] in ("hal", "boards")]:
        del sys.modules[module]
    sys.path.insert(0, {str(drive)!r})
    from boards import boot, settings
    print(settings.PROFILE, boot.build_console().display.height, boot.__file__)
"""
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == f"{name} 32 {drive / 'boards' / 'boot.py'}\n", run.stderr


def modules_on(drive, suffix):
    return {path.removesuffix(suffix) for path in contents(drive) if path.endswith(suffix)}


def test_source_and_compiled_modules_replace_each_other(board, flash):
    drive = board()
    assert "private names are shortened" in flash("--source")
    sources = modules_on(drive, ".py")
    (drive / "firmware/kit.py").write_text("edited")
    assert "Your firmware/kit.py moves to dotcade_backup/1/firmware/kit.py" in flash()
    shutil.rmtree(drive / "dotcade_backup")
    assert modules_on(drive, ".py") == {"boot", "code", "safemode"}
    assert modules_on(drive, ".mpy") < sources | {name.replace(".", "/") for name in SET_ASIDE}
    assert (drive / "firmware/kit.mpy").read_bytes()[:2] == b"C\x06"
    flash("--source")
    assert (modules_on(drive, ".py"), modules_on(drive, ".mpy")) == (sources, set())


def test_a_circuitpython_of_unknown_bytecode_gets_source(board, flash):
    drive = board(version="11.0.0-alpha.1")
    assert "which bytecode it takes, so it gets source" in flash()
    assert (drive / "firmware/model/rng.py").exists() and not modules_on(drive, ".mpy")


def test_without_mpy_cross_source_is_flashed_and_a_game_still_checked(
    board, flash, monkeypatch, tmp_path
):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    monkeypatch.setattr("dotcade.compiling.cache.version", None)
    drive = board("raspberry_pi_pico2")
    output_of("new", tmp_path / "mine")
    with brief_checks():
        assert "has no mpy-cross" in flash("--board", "pico-hub75", "--add", tmp_path / "mine")
    assert (drive / "dotcade_games/mine/game.py").exists() and not modules_on(drive, ".mpy")


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "wanted"),
    [
        ("Windows", "AMD64", "10.0.26100", True),
        ("Windows", "ARM64", "10.0.26100", False),
        ("macOS", "arm64", "Darwin Kernel Version 24.1.0", True),
        ("Linux", "x86_64", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.0", True),
        ("Linux", "x86_64", "#1-Alpine SMP PREEMPT_DYNAMIC", False),
        ("Linux", "aarch64", "#1 SMP PREEMPT", True),
        ("Linux", "armv6l", "#1", False),
    ],
)
def test_mpy_cross_is_asked_for_only_where_it_has_a_build(system, machine, kernel, wanted):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (marker,) = [need.marker for need in map(Requirement, needs) if need.name == "mpy-cross"]
    assert marker.evaluate({"platform_machine": machine, "platform_version": kernel}) == wanted


@pytest.mark.parametrize(
    ("chip", "version", "refused"),
    [("rp2350a", "9.2.0", True), ("rp2350a", "9.2.1", False), ("rp2040", "9.2.0", False)],
)
def test_an_rp2350_needs_the_release_that_mended_its_nvm(tmp_path, chip, version, refused):
    banner = f"Adafruit CircuitPython {version} on 2024-10-28; A Board with {chip}"
    (tmp_path / "boot_out.txt").write_text(f"{banner}\nBoard ID:a_board")
    image = Uf2(tmp_path, b"", CHIPS[chip[:6].upper()].uf2_family, {0: banner.encode()})
    for check in (lambda: identify(tmp_path), lambda: image.check_circuitpython("get 9.2.1")):
        with pytest.raises(UserError, match=r"9\.2\.1") if refused else nullcontext():
            check()


def test_a_board_of_unknown_heap_is_not_told_how_large_to_make_it(board, flash, tmp_path):
    drive = board("small_board", files={"settings.toml": ""})
    own_profile(tmp_path, "pico-ws2812-8", 'boards = ["small_board"]\nchip = "other"')
    flash("--board", tmp_path / "mine.toml", "--source")
    assert (drive / "settings.toml").read_bytes() == b""


def test_printed_commands_quote_their_paths(board, flash, tmp_path):
    board(files={"dotcade_games/my game/game.py": ""})
    assert f"`{command_line('--remove', 'my game')}`" in flash("--dry-run", "--source")
    folder = tmp_path / "my builds"
    folder.mkdir()
    source = own_profile(folder, "pi-ws2812").source
    assert command_line("--board", source) in flash("--board", source, fails=True)
    assert command_line("-o", "a b.svg") in output_of("boards", "-o", "a b.svg", fails=True)


def test_a_game_on_the_drive_finds_the_names_that_it_uses(board, flash):
    drive = board(files={"dotcade_games/mine/game.py": "view._blink_ms"})
    flash()
    view, start = (drive / "firmware/loop.mpy"), (drive / "code.py").read_bytes()
    assert b"_blink_ms" in view.read_bytes()
    shutil.rmtree(drive / "dotcade_games")
    flash()
    assert b"_blink_ms" not in view.read_bytes()
    assert (drive / "code.py").read_bytes() != start  # So it was away while the modules changed.


def test_a_program_on_the_drive_finds_the_modules_that_it_imports(board, flash):
    drive = board()
    fleet = drive / "firmware/games/battleship/fleet.mpy"
    flash()
    assert not fleet.exists()
    (drive / "timing.py").write_text("from firmware.games.battleship.fleet import random_fleet")
    flash()
    assert b"random_fleet" in fleet.read_bytes()


@pytest.mark.exhaustive
def test_and_also_when_a_game_is_added():
    program = {"timing.py": b"from firmware.games.battleship.fleet import random_fleet"}
    games = [ROOT / "benchmarks/games/worm"]
    files = console_with_games(load_profile("pico-hub75"), games, present=program)
    assert b"random_fleet" in files["firmware/games/battleship/fleet.mpy"]


def test_a_second_flash_writes_nothing_and_remembers_the_profile(board, flash):
    drive = board("raspberry_pi_pico2")
    flash("--board", "pico-ws2812-16", "--source")
    written = {path: path.stat().st_mtime_ns for path in drive.rglob("*")}
    output = flash("--source")
    assert "pico-ws2812-16" in output and "up to date" in output
    assert {path: path.stat().st_mtime_ns for path in drive.rglob("*")} == written


def test_another_panel_swaps_only_its_driver(board, flash):
    drive = board("raspberry_pi_pico2")
    flash("--board", "pico-ws2812-16", "--source")
    assert "verified 2, removed 3" in flash("--board", "pico-hub75", "--source")
    assert not list(drive.rglob("ws2812*"))


def test_the_owners_files_are_kept_or_backed_up(board, flash):
    kept = {"main.py": "[]"}  # With no name, which would call for another build.
    kept |= {"settings.toml": "s", "lib/x.mpy": "l", "hal/y.py": "y"}
    moved = {"code.py": "mine", "code.txt": "t", "safemode.py": "", "boards": "a file"}
    drive = board(files=kept | moved)
    assert "Your code.py moves to dotcade_backup/1/code.py" in flash()
    (drive / "code.py").write_text("mine again")
    flash()
    expected = kept | {f"dotcade_backup/1/{path}": text for path, text in moved.items()}
    expected["dotcade_backup/2/code.py"] = "mine again"
    assert {path: (drive / path).read_text() for path in expected} == expected
    assert not (drive / "code.txt").exists()


def test_an_empty_settings_file_is_filled_and_is_the_owners_once_edited(board, flash):
    drive = board(files={"settings.toml": ""})
    flash()
    assert (drive / "settings.toml").read_bytes() == HEAP_SETTING
    edited = HEAP_SETTING + b'CIRCUITPY_WIFI_PASSWORD = "secret"\n'
    (drive / "settings.toml").write_bytes(edited)
    for _ in range(2):
        flash()
        assert (drive / "settings.toml").read_bytes() == edited
    assert not (drive / "dotcade_backup").exists()


def test_a_dry_run_lists_and_changes_nothing(board, flash, tmp_path):
    drive = board(files={"code.py": "mine"})
    before = contents(drive)
    output = flash("--dry-run")
    assert "would move" in output and output.splitlines()[-2] == "Would copy code.py"
    assert contents(drive) == before
    flash("--dry-run", "--drive", tmp_path / "new")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("made", "arguments", "said"),
    [
        ({"board_id": "raspberry_pi_pico"}, [], "pico-ht16k33, pico-hub75, pico-hub75-link"),
        ({"board_id": "pygamer"}, [], "no built-in profile fits"),
        ({}, ["--board", "pico-hub75"], "this board is matrixportal_m4"),
        ({}, ["--board", "pi-ws2812"], "--hardware"),
        ({}, ["--board", "pico-hub57"], "did you mean pico-hub75"),
        ({}, ["--remove", "snake"], "no game named 'snake'"),
        ({"version": "9.1.4"}, [], "circuitpython.org/board/matrixportal_m4"),
        ({"version": "8.2.10"}, [], "needs 9.2"),
        ({"files": {"boot_out.txt": ""}}, [], "does not name a board"),
    ],
)
def test_refusals_change_nothing(board, flash, made, arguments, said):
    drive = board(**made)
    before = contents(drive)
    assert said in flash(*arguments, fails=True)
    assert contents(drive) == before


@pytest.mark.parametrize("version", ["9.2.0-beta.1", "9.2.8", "10.0.0", "10.3.0-alpha.4-185-gcd3"])
def test_versions_that_will_do(board, flash, version):
    board(version=version)
    assert f"CircuitPython {version})" in flash("--dry-run")


@pytest.mark.parametrize(
    ("name", "fstype"),
    [("CIRCUITPY1", "vfat"), ("ARCADE", "msdos"), ("E", "FAT"), ("CIRCUITPY", "9p")],
)
def test_the_drive_is_found_as_each_system_mounts_it(board, mount, flash, name, fstype):
    mount("STICK", {"holiday.jpg": ""})
    board(name="old copy", fstype="ext4")
    assert flash("--dry-run", fails=True).startswith("dotcade: no CIRCUITPY drive")
    assert str(board(name=name, fstype=fstype)) in flash("--dry-run")


def test_two_boards_and_impossible_folders(board, flash, tmp_path):
    board(), board(name="CIRCUITPY1")
    assert "choose one with --drive" in flash(fails=True)
    assert "does not exist" in flash("--drive", tmp_path / "no/such", fails=True)
    assert "own source" in flash("--drive", ROOT, "--dry-run", fails=True)


def test_a_full_drive_is_refused_first_but_an_update_needs_little(board, flash, monkeypatch):
    drive = board("raspberry_pi_pico2", files={"code.py": "mine"})
    before, free = contents(drive), [60 * 1024]
    monkeypatch.setattr(shutil, "disk_usage", lambda path: (3 << 20, 0, free[0]))
    assert "has 60 KB free" in flash("--board", "pico-hub75", fails=True)
    assert contents(drive) == before
    free[0] = 3 << 20  # All of a Pico 2's.
    flash("--board", "pico-hub75", "--source")
    free[0] = 60 * 1024
    flash("--board", "pico-ws2812-16", "--source")


def test_a_pico_ws_small_drive_takes_the_console_beside_other_files(board, flash, monkeypatch):
    board("raspberry_pi_pico_w")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: (490 << 10, 0, 450 << 10))
    assert "Would copy code.py" in flash("--board", "picow-ws2812-16", "--dry-run")
    assert "even when it is empty" in flash("--board", "picow-ws2812-16", "--source", fails=True)


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (OSError(errno.EROFS, "Read-only file system"), "The drive is read-only"),
        (OSError(errno.ENOSPC, "No space left"), "move some of your files off"),
        (OSError(errno.EIO, "Input/output error"), "check the cable"),
        (KeyboardInterrupt(), "half written; flash again"),
    ],
)
def test_a_flash_that_stops_says_what_to_do(board, flash, monkeypatch, error, said):
    def refuse(path, data):
        raise error

    board()
    monkeypatch.setattr(writer, "_write_verified", refuse)
    assert said in flash(fails=True)


def test_a_users_profile_is_remembered_until_it_goes(tmp_path, board, flash):
    drive = board("raspberry_pi_pico2")
    path = tmp_path / "o'neil's панель.toml"
    (tmp_path / own_profile(tmp_path, "pico-hub75").source).rename(path)
    flash("--board", path, "--source")
    assert ascii(path.stem) in (drive / "boards/settings.py").read_text()
    assert "up to date" in flash("--source")
    path.unlink()
    assert "last profile" in flash(fails=True)


def test_an_added_game_stays_until_it_is_removed(board, flash, monkeypatch, tmp_path):
    game = {"dotcade_games/__init__.py": b"", "dotcade_games/snake/game.py": b"hiss"}
    monkeypatch.setattr("dotcade.kit.added.files_for_drive", lambda *_: game)
    drive = board("raspberry_pi_pico2")
    snake = write_game(tmp_path / "snake")
    flash("--board", "pico-ws2812-32", "--add", snake, "--source")
    assert "Your game snake stays" in flash()
    assert game.items() <= contents(drive).items()
    flash("--add", snake)
    assert [path.name for path in drive.glob("dotcade_games/snake/*")] == ["game.mpy"]
    (drive / "boot_out.txt").write_text(
        (drive / "boot_out.txt").read_text().replace("10.2.1", "11.0.0")
    )
    assert "compiled for an earlier CircuitPython, so --add it again" in flash()
    flash("--remove", "snake")
    assert not (drive / "dotcade_games").exists()


@pytest.mark.parametrize("name", ["boot.py", "boot.txt"])
def test_an_owners_boot_file_goes_on_running(board, flash, name):
    drive = board(files={name: "\ufeff[(), ()]\r\n"})  # A word would call for another build.
    assert f"Your {name} gets three lines" in flash()
    assert (drive / name).read_bytes() == BOOT_LINES + b"[(), ()]\r\n"
    assert [path.name for path in drive.glob("boot.*")] == [name]
    assert (drive / "dotcade_backup/1" / name).exists() and "Already up to date" in flash()


def test_a_boot_file_that_takes_the_drive_back_is_told_of(board, flash):
    boot = "import storage\nstorage.remount('/', readonly=True)\n"
    board("raspberry_pi_pico2", files={"boot.py": boot})
    said = flash("--board", "pico-hub75", "--source")
    assert "may not be safe from a power cut: give the remount" in said


def test_the_saves_on_the_drive_outlast_flashing(board, flash):
    drive = board()
    flash()
    saves = drive / "dotcade.sav"
    blank = saves.read_bytes()
    saves.write_bytes(blank[:20480])
    flash()
    assert saves.read_bytes() == blank
    saves.write_bytes(blank[:-1] + b"!")
    assert "Already up to date" in flash()
    flash("--source")
    assert saves.read_bytes() == blank[:-1] + b"!"
