import hmac

from hypothesis import example, given, settings
from hypothesis import strategies as st

from duel2048.engine.tiles import _hmac_sha256


@settings(derandomize=True, deadline=None)
@given(st.binary(max_size=200), st.binary(max_size=8))
@example(bytes(range(64)), b"")
@example(bytes(range(65)), b"")
def test_the_hmac_is_the_standard_librarys(key, message):
    assert _hmac_sha256(key, message) == hmac.digest(key, message, "sha256")
