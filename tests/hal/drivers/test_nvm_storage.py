import pytest

from benchmarks.chips import CHIPS, NVM, Esp32, Rp2, Samd51
from boards.profile import load_profile
from dotcade.checkup import suite
from hal.storage import APPENDING, ERASING, FRAGILE, SIZE
from tests.stand_ins.circuitpython import Machine

PROFILE = load_profile("pico-hub75")


def test_only_replacing_with_other_bytes_erases(pico):
    storage = pico.boot(PROFILE).storage
    assert storage.kind == APPENDING
    storage.replace([b"one"])
    storage.append(3, b"two")
    storage.replace([b"onetwo"])
    assert pico.nvm.erases == 0
    storage.replace([b"three"])
    assert (pico.nvm.erases, pico.matrix.brightness) == (1, 1)


@pytest.mark.parametrize("offset", [2, SIZE - 1])
def test_an_append_that_would_erase_or_overrun_is_refused(pico, offset):
    storage = pico.boot(PROFILE).storage
    storage.replace([b"one"])
    with pytest.raises(OSError):
        storage.append(offset, b"two")
    assert storage.read().rstrip(b"\xff") == b"one"


def test_a_failed_write_is_an_oserror_and_the_panel_comes_back(pico):
    storage = pico.boot(PROFILE).storage
    pico.nvm.worn_out = True
    with pytest.raises(OSError):
        storage.replace([b"one"])
    assert pico.matrix.brightness == 1


@pytest.mark.parametrize("name", ["matrixportal-m4", "matrixportal-s3"])
def test_other_chips_erase_once_for_a_write_and_keep_the_upper_half(name):
    profile = load_profile(name)
    with Machine(profile.board.id).running() as machine:
        machine.nvm.data[-4:] = b"mine"
        storage = machine.boot(profile).storage
        storage.replace([b"one"])
        assert (storage.kind, machine.nvm.erases, machine.nvm.data[-4:]) == (FRAGILE, 1, b"mine")


every_chip = pytest.mark.parametrize("model", CHIPS.values(), ids=CHIPS)
MISHAPS = {"writable": False, "modified": None, "fragments": 2}


def held(chip):
    return chip.storage().read().rstrip(b"\xff\0")


@every_chip
@pytest.mark.parametrize("heap_block", [256, 9999])
def test_the_contract_holds_with_the_file(model, heap_block):
    chip = model(b"saves")
    chip.heap_block = heap_block
    suite.check_storage(chip.storage())
    assert held(chip) == b"saves" and (NVM in chip.wear()) == (model is Rp2)


@every_chip
@pytest.mark.parametrize("mishap", MISHAPS)
def test_without_the_file_nvm_serves_and_outdates_it(model, mishap):
    chip = model()
    chip.storage().replace([b"old"])
    chip.writes.clear()
    setattr(chip, mishap, MISHAPS[mishap])
    storage = chip.storage()
    storage.replace([b"new"])
    assert set(chip.wear()) == {NVM} and storage.kind == (APPENDING if model is Rp2 else FRAGILE)
    delattr(chip, mishap)
    assert held(chip) == b"new" and chip.storage().kind == (APPENDING if model is Rp2 else ERASING)


@every_chip
@pytest.mark.parametrize("modified", [None, 5], ids=["deleted", "replaced"])
def test_a_file_that_a_computer_takes_away_is_neither_written_nor_closed(model, modified):
    chip, resets = model(), []
    storage = chip.storage()
    storage.replace([b"saves"])
    storage.at_exit(lambda: resets.append("early"))
    chip.writes.clear()
    chip.modified = modified
    storage.replace([storage.read(0, 5), b" go on"])
    storage.at_exit(lambda: resets.append("now"))
    assert (set(chip.wear()), resets, held(chip)) == ({NVM}, ["now"], b"saves go on")


@every_chip
def test_a_wiped_drive_costs_at_most_the_last_128_writes(model):
    chip = model()
    storage = chip.storage()
    for number in range(1, 200):
        storage.replace([bytes([number])])
    assert held(chip) == bytes([199])
    assert held(model(chip.content)) == bytes([199 if model is Rp2 else 128])


def test_a_new_file_beside_ours_costs_no_protection_but_rules_out_closing():
    chip, resets = Esp32(), []
    storage = chip.storage()
    storage.replace([b"one"])
    chip.names = ("notes.txt", *chip.names)
    storage.replace([b"two"])
    storage.at_exit(lambda: resets.append("now"))
    assert (NVM in chip.wear(), resets, held(chip)) == (False, ["now"], b"two")


def test_another_files_bytes_are_not_taken_for_the_saves():
    chip = Samd51()
    storage = chip.storage()
    storage.replace([b"saves"])
    chip.blocks.update({number: b"x" * 4096 for number in chip.blocks if number != NVM})
    with pytest.raises(OSError):
        storage.read()


def test_an_esp32s_nvm_is_read_once():
    chip = Esp32(b"saves")
    storage = chip.storage()
    for _ in range(2):
        storage.replace([storage.read(0, 2), storage.read(2, 5)])
    assert chip.nvm_reads == 1
