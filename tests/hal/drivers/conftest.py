import pytest

from tests.stand_ins.circuitpython import Machine


@pytest.fixture
def pico():
    with Machine("raspberry_pi_pico").running() as machine:
        yield machine
