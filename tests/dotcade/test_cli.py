import pytest

from tests.commands import dotcade, refusal


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["paly"], "unknown command 'paly'; did you mean play? See"),
        (["gomoku"], "`dotcade --game gomoku`"),
        (["run", "nothing"], "No such file or directory. See `dotcade run --help`."),
    ],
)
def test_a_mistyped_command_names_the_cure(arguments, cause):
    assert cause in refusal(*arguments)


def test_help_is_a_word_too():
    assert dotcade("help") == dotcade("--help")
    assert dotcade("help", "run") == dotcade("run", "--help")
