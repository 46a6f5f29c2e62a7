import json
from binascii import crc32

from hypothesis import given
from hypothesis import strategies as st

from firmware.host import wire

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)
messages = st.builds(lambda number, rest: [number, *rest], st.integers(0), st.lists(values))


def heard(*pieces):
    lines = wire.Lines()
    decoded = (wire.decode(wire.REQUEST, line) for piece in pieces for line in lines.feed(piece))
    return [message for message in decoded if message]


@given(messages, st.binary(), st.integers(1, 70))
def test_a_message_arrives_after_any_noise_and_in_any_pieces(message, noise, size):
    text = noise.decode("latin-1") + wire.encode(wire.REQUEST, message)
    if len(text) < wire.LONGEST_LINE:
        assert heard(*(text[at : at + size] for at in range(0, len(text), size))) == [message]


@given(messages, st.data())
def test_a_changed_character_never_gives_another_message(message, data):
    text = wire.encode(wire.REQUEST, message)
    at = data.draw(st.integers(0, len(text) - 1))
    changed = text[:at] + data.draw(st.text(st.characters(max_codepoint=255), max_size=1))
    assert heard(changed + text[at + 1 :]) in ([], [message])


@given(st.binary() | values.map(lambda value: json.dumps(value).encode()) | st.just(b"[" * 9999))
def test_any_bytes_under_a_right_checksum_are_a_numbered_list_or_nothing(data):
    body = data.decode("latin-1")
    message = wire.decode(wire.REQUEST, f"#>{crc32(body.encode()):08x} {body}")
    assert message is None or type(message[0]) is int


def test_an_echo_is_not_a_reply():
    assert wire.decode(wire.REPLY, wire.encode(wire.REQUEST, [1, "hello"]).strip()) is None


def test_an_endless_line_is_dropped_as_it_comes():
    lines = wire.Lines()
    for _ in range(100):
        assert lines.feed("x" * 1000) == []
    assert sum(map(len, lines._pieces)) == 0
    assert lines.feed("x\r\nnext\r\n") == ["next"]
