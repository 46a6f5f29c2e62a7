import ast
import inspect

import pytest

from tests.contract import suite

CHECKS = (
    *map(ast.unparse, ast.parse(inspect.getsource(suite.check_console)).body[0].body),
    "check_buttons(buttons)",  # The loop has wrapped the console's, so this is the driver itself.
)


def suite_for(check):
    """Only the functions that it needs, since a board has no room to compile them all at once."""
    statements = ast.parse(inspect.getsource(suite)).body
    functions = {s.name: ast.unparse(s) for s in statements if isinstance(s, ast.FunctionDef)}
    needed = [check]
    for source in needed:
        needed += [functions.pop(name) for name in list(functions) if f"{name}(" in source]
    constants = [ast.unparse(s) for s in statements if not isinstance(s, ast.FunctionDef)]
    return "\n".join(constants + needed[::-1])


@pytest.mark.parametrize("check", CHECKS)
def test_the_drivers_keep_their_contracts(board, check):
    assert board.execute(f"{suite_for(check)}\nresult = 'passed'") == "passed"
