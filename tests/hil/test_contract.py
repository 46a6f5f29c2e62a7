import inspect

from tests.contract import suite


def test_the_drivers_keep_their_contracts(board):
    # The loop has wrapped the console's buttons, so the driver itself is checked as well.
    checks = "check_console(console)\ncheck_buttons(buttons)\nresult = 'passed'\n"
    assert board.execute(inspect.getsource(suite) + checks) == "passed"
