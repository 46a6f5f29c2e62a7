from tests.stand_ins.circuitpython import Machine
from tests.stand_ins.refusals import unrefused


def test_the_stand_ins_refuse_what_circuitpython_refuses():
    with Machine("raspberry_pi_pico").running():
        assert unrefused() == []
