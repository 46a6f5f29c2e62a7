"""A CIRCUITPY drive as the bytes that a board keeps in its flash."""

import time
from collections.abc import Mapping

import folder2uf2

from dotcade.errors import UserError

_ERASE_SECTOR = 4096
_VOLUME_ID = 0xD07CADE
_DATE = (2000, 1, 1, 0, 0, 0, 0, 0, -1)  # Fixed, so that the same files give the same bytes.


def drive_image(files: Mapping[str, bytes], size: int) -> bytes:
    """A FAT volume of `size` bytes, laid out as CircuitPython formats one, holding the files.

    Only the part in use is returned, in whole erase sectors. What follows it may hold anything.
    """
    date = time.mktime(_DATE)
    folders = {"": folder2uf2.Node("", is_dir=True, ts=date)}
    # The extra files keep a computer from indexing the drive and from putting a bin on it.
    for path, data in sorted({**dict(folder2uf2.EXTRA_FILES), **files}.items()):
        *parents, name = path.split("/")
        at = ""
        for parent in parents:
            above, at = at, f"{at}/{parent}"
            if at not in folders:
                folders[at] = folder2uf2.Node(parent, is_dir=True, ts=date)
                folders[above].children.append(folders[at])
        folders[at].children.append(folder2uf2.Node(name, data=data, ts=date))
    geometry = folder2uf2.Geometry(size // folder2uf2.SECTOR)
    builder = folder2uf2.FatBuilder(geometry, volume_id=_VOLUME_ID, build_ts=date)
    try:
        builder.layout(folders[""])
    except UnicodeEncodeError:
        names = ", ".join(path for path in files if not path.isascii())
        raise UserError(f"a drive image takes only ASCII file names; rename {names}") from None
    except ValueError:
        total = sum(map(len, files.values())) // 1024
        raise UserError(
            f"{len(files)} files of {total} KB in all do not fit a drive of {size // 1024} KB"
        ) from None
    return bytes(builder.image[: -(-builder.used_bytes() // _ERASE_SECTOR) * _ERASE_SECTOR])
