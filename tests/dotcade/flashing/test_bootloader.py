import struct

import pytest

from dotcade.flashing import bootloader

RP2040, RP2350, ABSOLUTE = 0xE48BFF56, 0xE48BFF59, 0xE48BFF57


def uf2(family, blocks=3, banner=b"", start=0):
    """The banner straddles two blocks. Without a family, it is as CircuitPython builds for SAMD."""
    flags = 0x2000 if family else 0
    image = bytes(240) + banner
    return b"".join(
        struct.pack("<8I", 0x0A324655, 0x9E5D5157, flags, start + 256 * n, 256, n, blocks, family)
        + struct.pack("<476sI", image[256 * n :][:256], 0xAB16F30)
        for n in range(blocks)
    )


@pytest.fixture
def bootloader_drive(mount):
    return lambda board_id="RPI-RP2": mount(
        "BOOT", {"INFO_UF2.TXT": f"UF2 Bootloader v3.0\r\nModel: x\r\nBoard-ID: {board_id}\r\n"}
    )


@pytest.mark.parametrize(
    ("board_id", "page"),
    [
        ("RPI-RP2", "board/raspberry_pi_pico/"),
        ("RP2350", "board/raspberry_pi_pico2/"),
        ("SAMD51J19A-MatrixPortal-v0", "board/matrixportal_m4/"),
        ("ESP32-S3-MatrixPortal-revB", "board/adafruit_matrixportal_s3/"),
        ("nRF52840-Feather-revD", "downloads"),
    ],
)
def test_it_says_which_circuitpython_to_get(bootloader_drive, flash, board_id, page):
    drive = bootloader_drive(board_id)
    assert f"circuitpython.org/{page}" in flash(fails=True)
    assert len(list(drive.iterdir())) == 1


def test_it_installs_circuitpython_and_goes_on_to_the_new_drive(
    bootloader_drive, board, flash, tmp_path, monkeypatch
):
    drive, other = bootloader_drive("RP2350"), board(name="OTHER")
    image = tmp_path / "cp.uf2"
    image.write_bytes(
        uf2(ABSOLUTE, 2)[:512] + uf2(RP2350, banner=b"MicroPython\0Adafruit CircuitPython 10.0.3")
    )
    flash("--uf2", image, "--dry-run")
    assert not (drive / "firmware.uf2").exists()
    monkeypatch.setattr(bootloader.time, "sleep", lambda seconds: board("raspberry_pi_pico2"))
    flash("--uf2", image, "--board", "pico-hub75")
    assert (drive / "firmware.uf2").read_bytes() == image.read_bytes()
    assert (tmp_path / "CIRCUITPY/code.py").exists() and not (other / "code.py").exists()


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "not a whole UF2"),
        (b"<html>".ljust(512), "not a whole UF2"),
        (uf2(RP2040)[:-1], "not a whole UF2"),
        (uf2(RP2040)[:-512], "cut short"),
        (uf2(RP2040)[512:], "cut short"),
        (uf2(0, start=0x4000), "not for this board's RP2040"),
        (uf2(RP2350), "not for this board's RP2040"),
        (uf2(RP2040, banner=b"Adafruit CircuitPython 9.1.4 on"), "is CircuitPython 9.1.4; get"),
        (uf2(RP2040, banner=b"3.4.0; MicroPython v1.26.0"), "is MicroPython; get CircuitPython"),
    ],
    ids=range(9),
)
def test_a_wrong_image_is_refused(bootloader_drive, flash, tmp_path, data, said):
    drive = bootloader_drive()
    (tmp_path / "cp.uf2").write_bytes(data)
    assert said in flash("--uf2", tmp_path / "cp.uf2", fails=True)
    assert not (drive / "firmware.uf2").exists()


@pytest.mark.parametrize(("start", "fits"), [(0x4000, True), (0x2000, False)], ids=["51", "21"])
def test_a_samd_image_names_no_family(bootloader_drive, flash, tmp_path, start, fits):
    drive, image = bootloader_drive("SAMD51J19A-MatrixPortal-v0"), tmp_path / "cp.uf2"
    image.write_bytes(uf2(0, banner=b"Adafruit CircuitPython 9.2.8", start=start))
    flash("--uf2", image, "--drive", drive, fails=not fits)
    assert (drive / "firmware.uf2").exists() == fits


def test_the_download_is_that_of_the_profiles_board(bootloader_drive, flash):
    bootloader_drive()
    error = flash("--board", "pico-hub75", fails=True)
    assert "board/raspberry_pi_pico/" in error and error.count("circuitpython.org") == 1


@pytest.mark.parametrize("name", ["matrixportal-s3", "pico2-hub75-64", "pi-ws2812"])
def test_nothing_is_installed_for_another_boards_profile(bootloader_drive, flash, tmp_path, name):
    drive = bootloader_drive()
    (tmp_path / "cp.uf2").write_bytes(uf2(RP2040))
    error = flash("--uf2", tmp_path / "cp.uf2", "--board", name, fails=True)
    assert "is the bootloader of a Raspberry Pi Pico;" in error
    assert not (drive / "firmware.uf2").exists()


def test_an_image_needs_the_bootloader_and_a_board_that_comes_back(
    bootloader_drive, board, flash, tmp_path, monkeypatch
):
    board()
    (tmp_path / "cp.uf2").write_bytes(uf2(RP2040))
    assert "hold BOOTSEL" in flash("--uf2", tmp_path / "cp.uf2", fails=True)
    bootloader_drive()
    monkeypatch.setattr(bootloader, "RESTART_SECONDS", 0)
    assert "no CIRCUITPY drive appeared" in flash("--uf2", tmp_path / "cp.uf2", fails=True)
