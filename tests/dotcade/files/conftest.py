import pytest

from dotcade.errors import UserError
from dotcade.files import read_game


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a file of this name."""

    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_game(tmp_path / name)

    return read


@pytest.fixture
def refusal(read, tmp_path):
    """What the error says after the file's name."""

    def refusal(name, content):
        with pytest.raises(UserError) as error:
            read(name, content)
        path, _, cause = str(error.value).partition(": ")
        assert path == str(tmp_path / name)
        assert cause.isprintable() and len(cause) < 200
        return cause

    return refusal
