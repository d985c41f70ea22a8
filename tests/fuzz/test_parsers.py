"""The parsers alone: each gives a value that is safe to use, or its own refusal."""

import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS
from duel2048.common.parsing import parse_object, parse_struct
from duel2048.engine.game import ACTIONS
from duel2048.engine.replay import check
from duel2048.engine.replay_file import Unreadable, read_replay
from duel2048.play.rules import HIGHEST_SEQ, Inputs
from tests.support.fuzzing import ODD_NUMBERS, ODD_TEXT, bent, cases, damaged, encoded, spoiled, values
from tests.verify.test_verify import replay_of

MOVE = {"seq": 1, "actions": ["left", "up"]}
REPLAYS = [replay_of() | {"duel": None}, replay_of(secret=True)]


@cases(200)
@given(spoiled(MOVE | {"ref": {"a": ["é"]}}))
@example(b'{"a": "\\ud800"}')
@example(b'{"\\u0000": 1}')
@example(b'{"a": 1e999}')
@example(b'{"a": ' + b"[" * 60_000)
def test_what_is_parsed_can_be_stored_and_sent_back(raw):
    with suppress(Refused):
        parsed = parse_object(raw, "body")
        assert msgspec.json.decode(msgspec.json.encode(parsed)) == parsed
        assert "\\u0000" not in json.dumps(parsed, allow_nan=False).replace("\\\\", "")


@pytest.mark.parametrize(("opening", "closing"), [(b"[", b"]"), (b'{"a":', b"}")])
def test_nesting_is_taken_up_to_its_limit(opening, closing):
    def nested(depth):
        return b'{"b": [], "a": %b1%b}' % (opening * (depth - 1), closing * (depth - 1))

    assert parse_object(nested(LIMITS.json_depth), "body")
    with pytest.raises(Refused, match="nested"):
        parse_object(nested(LIMITS.json_depth + 1), "body")


def hold_inputs(message):
    with suppress(Refused):
        seq, actions = msgspec.structs.astuple(parse_struct(parse_object(encoded(message), "body"), Inputs))
        assert type(seq) is int
        assert 1 <= seq <= HIGHEST_SEQ
        assert actions
        assert set(actions) <= set(ACTIONS)


@cases(100)
@given(bent(MOVE))
def test_inputs_are_sound_or_refused(message):
    hold_inputs(message)


def test_any_odd_seq_is_sound_or_refused():
    """Python's `strip` takes U+001C for a space, and its `int` does not."""
    for seq in [*ODD_TEXT, *ODD_NUMBERS]:
        hold_inputs(MOVE | {"seq": seq})


@st.composite
def replay_files(draw):
    replay = draw(st.sampled_from(REPLAYS))
    inner = draw(st.sampled_from(["actions", "board", "spawns"]))
    items = list(replay.get(inner, [None]))
    at = draw(st.integers(0, len(items) - 1))
    near = {dict: bent, list: lambda row: values.map(lambda cell: [cell, *row[1:]])}.get(type(items[at]))
    items[at] = draw(values | (near(items[at]) if near else st.sampled_from(ACTIONS)))
    in_utf16 = damaged(json.dumps(replay).encode("utf-16"))
    return draw(spoiled(replay) | in_utf16 | st.just(encoded(replay | {inner: items})))


@cases(200)
@given(replay_files())
def test_a_replay_file_is_checked_or_refused_in_one_plain_line(raw):
    try:
        said = "; ".join(map(str, check(read_replay(raw))))
    except Unreadable as error:
        said = str(error)
    assert said.isprintable()
    assert len(said) < 1000
