import pytest

from boards.profile import load_profile
from hal.storage import APPENDING, ERASING, SIZE
from tests.stand_ins.circuitpython import Machine

PROFILE = load_profile("pico-hub75")


def test_only_replacing_with_other_bytes_erases(pico):
    storage = pico.boot(PROFILE).storage
    assert storage.kind == APPENDING
    storage.replace(b"one")
    storage.append(3, b"two")
    storage.replace(b"onetwo")
    assert pico.nvm.erases == 0
    storage.replace(b"three")
    assert (pico.nvm.erases, pico.matrix.brightness) == (1, 1)


@pytest.mark.parametrize("offset", [2, SIZE - 1])
def test_an_append_that_would_erase_or_overrun_is_refused(pico, offset):
    storage = pico.boot(PROFILE).storage
    storage.replace(b"one")
    with pytest.raises(OSError):
        storage.append(offset, b"two")
    assert storage.read().rstrip(b"\xff") == b"one"


def test_a_failed_write_is_an_oserror_and_the_panel_comes_back(pico):
    storage = pico.boot(PROFILE).storage
    pico.nvm.worn_out = True
    with pytest.raises(OSError):
        storage.replace(b"one")
    assert pico.matrix.brightness == 1


@pytest.mark.parametrize("name", ["matrixportal-m4", "matrixportal-s3"])
def test_other_chips_erase_once_for_a_write_and_keep_the_upper_half(name):
    profile = load_profile(name)
    with Machine(profile.board.id).running() as machine:
        machine.nvm.data[-4:] = b"mine"
        storage = machine.boot(profile).storage
        storage.replace(b"one")
        assert (storage.kind, machine.nvm.erases, machine.nvm.data[-4:]) == (ERASING, 1, b"mine")


def test_the_picture_survives_lending_its_buffer_to_a_write(pico):
    console = pico.boot(PROFILE)
    console.display.set_palette([0, 0xFF0000])
    console.display.fill_rect(3, 4, 5, 6, 1)
    console.display.show()
    picture = pico.matrix.lit()
    console.storage.replace(b"one")
    assert pico.matrix.lit() == picture


def test_the_blank_end_is_not_read_into_memory(pico):
    storage = pico.boot(PROFILE).storage
    assert storage.read() == b""
    storage.replace(b"one")
    assert len(storage.read()) <= 256
