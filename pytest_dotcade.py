"""Lets `pytest --port /dev/ttyACM0` and `pytest --uf2 FILE` work in a checkout of Dotcade.

Until pytest has read tests/conftest.py, it takes such a value for a test's path, and then looks for
that file in the wrong place. Written as `--uf2=FILE`, the value cannot be mistaken.

Pytest loads this for every project, so it imports nothing of ours and adds no option.
"""

from collections.abc import Generator

import pytest

_TAKE_A_PATH = ("--port", "--uf2", "--bootrom", "--board", "--add", "--nvm")
_ONLY_IN_A_CHECKOUT = "tests/hil/test_evening.py"


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Generator[None, None, None]:
    given = early_config.invocation_params
    if (given.dir / _ONLY_IN_A_CHECKOUT).exists():
        joined: list[str] = []
        for argument in given.args:
            if joined and joined[-1] in _TAKE_A_PATH:
                joined[-1] += f"={argument}"
            else:
                joined.append(argument)
        if len(joined) < len(given.args):
            raise SystemExit(pytest.main(joined))
    yield
