import io

import pytest

from duel2048.server.wsgi import environ_of, respond


def scope_of(*headers, **more):
    return {"method": "POST", "path": "/", "query_string": b"", "http_version": "1.1", "headers": headers} | more


def test_repeated_headers_are_joined_and_none_passes_for_another():
    headers = [(b"accept", b"a"), (b"accept", b"\xe9"), (b"cookie", b"a=1"), (b"cookie", b"b=2")]
    environ = environ_of(scope_of(*headers, (b"x_real_ip", b"forged"), (b"content-length", b"9")), b"{}")
    sent = {key: value for key, value in environ.items() if key.startswith(("HTTP_", "CONTENT_"))}
    assert sent == {"HTTP_ACCEPT": "a,é", "HTTP_COOKIE": "a=1; b=2", "CONTENT_LENGTH": "2"}


def test_a_path_is_given_as_its_bytes_below_the_root():
    environ = environ_of(scope_of(path="/games/é", root_path="/games", query_string=b"q=\xff"), b"")
    assert [environ[key] for key in ("SCRIPT_NAME", "PATH_INFO", "QUERY_STRING")] == ["/games", "/\xc3\xa9", "q=%FF"]


def echo(environ, start_response):
    start_response("201 Created", [("Set-Cookie", " a=1"), ("Set-Cookie", "b=2")])
    return environ["wsgi.input"]


def test_a_reply_is_gathered_with_its_status_and_headers():
    reply = io.BytesIO()
    start = respond(echo, scope_of(), b"one\ntwo", reply)
    assert (start["status"], reply.getvalue()) == (201, b"one\ntwo")
    assert start["headers"] == [(b"set-cookie", b"a=1"), (b"set-cookie", b"b=2")]


def test_a_reply_that_nobody_waits_for_is_still_closed():
    pieces, reply = io.BytesIO(b"late"), io.BytesIO()
    reply.close()
    with pytest.raises(ValueError, match="closed file"):
        respond(lambda environ, start_response: pieces, scope_of(), b"", reply)
    assert pieces.closed
