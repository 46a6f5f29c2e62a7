"""Takes the line numbers out of a compiled file's functions, where they are a tenth of the bytes.

Each function keeps its first statement's, which a traceback then gives for all of it. The layout
is that of MicroPython's py/persistentcode.c and py/bc.h.
"""

from io import BytesIO

from dotcade.compiling.mpy import HEADER_BYTES, encoded_number, read_number

_NONE_TO_ELLIPSIS, _TEXTS, _TUPLE = range(5), (5, 6), 10  # Kinds of object.
_HAS_CHILDREN = 4
_MORE = 0x80  # In any byte of a prelude: another follows.


def with_first_lines_only(mpy: bytes) -> bytes:
    file = BytesIO(mpy)
    file.seek(HEADER_BYTES)
    names, objects = read_number(file), read_number(file)
    for _ in range(names):
        length, built_in = divmod(read_number(file), 2)
        file.read(0 if built_in else length + 1)
    for _ in range(objects):
        _skip_object(file)
    # The top level is freed once it has run, and its lines say which module of a bundle failed.
    return mpy[: file.tell()] + _code(file, thinned=False)


def _skip_object(file: BytesIO) -> None:
    kind = file.read(1)[0]
    length = 0 if kind in _NONE_TO_ELLIPSIS else read_number(file)
    if kind == _TUPLE:
        for _ in range(length):
            _skip_object(file)
    else:
        file.read(length + (kind in _TEXTS))


def _code(file: BytesIO, thinned: bool = True) -> bytes:
    """A function, followed by those inside it."""
    length, flags = divmod(read_number(file), 8)
    code = _thinned(file.read(length)) if thinned else file.read(length)
    code = encoded_number(len(code) << 3 | flags) + code
    if flags & _HAS_CHILDREN:
        count = read_number(file)
        code += encoded_number(count) + b"".join(_code(file) for _ in range(count))
    return code


def _thinned(code: bytes) -> bytes:
    """It begins with its signature, two sizes, its name, its arguments' names, and its lines."""
    file = BytesIO(code)
    signature, sizes = _run_of(file), _run_of(file)
    # The first byte is xSSSSEAA and the rest xFSSKAED: A counts arguments, and K those by keyword.
    arguments = signature[0] & 3
    for at, byte in enumerate(signature[1:]):
        arguments += ((byte & 4) << at) + ((byte >> 3 & 1) << at)
    # Each byte is xIIIIIIC: I counts the bytes from the name to the last line, and C the cells.
    info = sum((byte >> 1 & 63) << 6 * at for at, byte in enumerate(sizes))
    cells = sum((byte & 1) << at for at, byte in enumerate(sizes))
    start = file.tell()
    for _ in range(1 + arguments):
        read_number(file)
    kept = file.tell()
    # An entry is 0LLBBBBB, or 1LLLBBBB and eight more bits of L: so many lines, after B bytes.
    while kept < start + info and not code[kept] & (15 if code[kept] & _MORE else 31):
        kept += 2 if code[kept] & _MORE else 1
    return signature + _sizes(kept - start, cells) + code[start:kept] + code[start + info :]


def _run_of(file: BytesIO) -> bytes:
    run = file.read(1)
    while run[-1] & _MORE:
        run += file.read(1)
    return run


def _sizes(info: int, cells: int) -> bytes:
    rest = _sizes(info >> 6, cells >> 1) if info >> 6 or cells >> 1 else b""
    return bytes([_MORE * bool(rest) | (info & 63) << 1 | cells & 1]) + rest
