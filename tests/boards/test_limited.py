import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards.limited import MOST_LEVELS, LimitError, parse_json, parse_toml

MANY = 30_000
NOISE = "[{." * 50


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * MANY,
        "a = " + "{a=" * MANY,
        "a." * MANY + "a = 1",
        '"a" . ' * MANY + "a = 1",
        "[" + "a." * MANY + "a]",
        "a = {" + "'a'." * MANY + "a = 1}",
        "a = 0x" + "f" * MANY,
        "a = " + '[ "]", # ]\n' * MANY,
        'a = """x""""\nb = ' + "[" * MANY,
        "a = '\\'\nb = " + "[" * MANY,
    ],
    ids=range(10),
)
def test_toml_past_a_limit_is_refused_unparsed(text, monkeypatch):
    monkeypatch.setattr(tomllib, "loads", None)
    with pytest.raises(LimitError, match=r"^line \d+ "):
        parse_toml(text)


@pytest.mark.parametrize("text", ["[" * MANY, '{"\\"}":' * MANY, "9" * MANY], ids=range(3))
def test_json_past_a_limit_is_refused(text):
    with pytest.raises(LimitError):
        parse_json(text)


def test_the_limit_itself_is_allowed():
    assert parse_json("[" * MOST_LEVELS + "]" * MOST_LEVELS)
    assert parse_toml(".".join("a" * MOST_LEVELS) + " = 1")


def test_text_and_comments_do_not_count():
    text = f"""# {NOISE}
        a = "\\"{NOISE}"
        b = '{NOISE}'
        c = \"""\n""{NOISE}\"""
        d = '''\n''{NOISE}'''
        e = [{"1.5, " * 50}]
    """
    assert parse_toml(text) == tomllib.loads(text)


@given(st.lists(st.text("[{.#'\"\\\n", min_size=20)))
def test_any_strings_in_json_pass(texts):
    assert parse_json(json.dumps(texts)) == texts
