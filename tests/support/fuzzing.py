"""What the fuzz tests send. They draw the same cases each time; FUZZ_TIMES=20 draws twenty times as many, anew."""

import json
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))

# Text that Python, Postgres or a codec treats specially.
ODD_TEXT = [
    "", " ", "\0", "\ud800", "\x1c1", "²", "٣", "1_0", "-1", "0", "1", "1e3", "9" * 30, "NaN", "true", "null", "%", "'",
    "\\", "\r\n", "İ", "\ufeff", "LEFT", "❤", "a@b", "a@é.example", "0" * 32, "00000000-0000-0000-0000-000000000000",
]  # fmt: skip
ODD_NUMBERS = [0, 1, -1, 2**31 - 1, 2**31, 2**63, -(2**63) - 1, 10**400, 1.0, 1e308, float("inf"), float("nan")]

texts = st.sampled_from(ODD_TEXT) | st.text(max_size=12) | st.tuples(*[st.sampled_from(ODD_TEXT)] * 2).map("".join)
scalars = texts | st.sampled_from([None, True, False, *ODD_NUMBERS])
values = scalars | st.lists(scalars, max_size=3) | st.dictionaries(texts, scalars | st.lists(scalars), max_size=2)


def cases(count):
    return settings(
        max_examples=count * TIMES,
        derandomize=TIMES == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def bent(sound):
    """A sound object with a field or two replaced."""
    changes = st.dictionaries(st.sampled_from(sorted(sound)), values, min_size=1, max_size=2)
    return changes.map(lambda changed: sound | changed)


@st.composite
def damaged(draw, sound):
    """Sound bytes with a stretch replaced."""
    at, cut = draw(st.integers(0, len(sound))), draw(st.integers(0, 4))
    marks = st.sampled_from([b"\\u0000", b"\\ud800", b"[" * 5000, b"9" * 5000, b"e999", b"\xff", b"\0", b'"', b"\r\n"])
    return sound[:at] + draw(marks | st.binary(max_size=4)) + sound[at + cut :]


def encoded(value):
    return json.dumps(value).encode()


def spoiled(sound):
    return bent(sound).map(encoded) | damaged(encoded(sound))
