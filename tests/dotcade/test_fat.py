import io

import pytest
from pyfatfs.PyFat import PyFat

from dotcade.errors import UserError
from dotcade.fat import drive_image

SIZE = 1 << 20
FILES = {
    "code.py": b"print(1)\n",
    "empty.py": b"",
    "firmware/games/gomoku/a_long_name.mpy": bytes(range(256)) * 9,
    **{f"firmware/screens/a_long_name_{n}.mpy": bytes([n]) * 512 for n in range(40)},
}


def test_another_reader_finds_every_file():
    volume = PyFat()
    volume.set_fp(io.BytesIO(drive_image(FILES, SIZE).ljust(SIZE, b"\xff")))
    for path, data in FILES.items():
        entry = volume.root_dir.get_entry(path)
        chain = volume.get_cluster_chain(entry.get_cluster()) if data else ()
        assert b"".join(map(volume.read_cluster_contents, chain))[: entry.filesize] == data


def test_the_same_files_give_the_same_bytes():
    assert drive_image(FILES, SIZE) == drive_image(dict(reversed(FILES.items())), SIZE)


@pytest.mark.parametrize(
    ("files", "words"), [({"big": bytes(SIZE)}, "do not fit"), ({"игра.py": b""}, "rename игра.py")]
)
def test_what_cannot_be_stored_is_refused(files, words):
    with pytest.raises(UserError, match=words):
        drive_image(files, SIZE)
