"""One request through a WSGI application, from start to end on the calling thread."""

import io
import sys
from collections.abc import Callable
from string import punctuation
from typing import IO, Any
from urllib.parse import quote_from_bytes

from django.conf import settings


def respond(application: Any, scope: Any, body: bytes, reply: IO[bytes]) -> dict[str, Any]:
    """Writes the reply's body, and gives the ASGI message that starts it."""
    start: dict[str, Any] = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]], _: object = None) -> Callable[[bytes], object]:
        start["status"] = int(status[:3])
        start["headers"] = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
        return reply.write

    pieces = application(environ_of(scope, body), start_response)
    try:
        for piece in pieces:
            reply.write(piece)
    finally:
        if hasattr(pieces, "close"):
            pieces.close()
    return start


def environ_of(scope: Any, body: bytes) -> dict[str, Any]:
    root, path = (text.encode().decode("latin-1") for text in (scope.get("root_path", ""), scope["path"]))
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root,
        "PATH_INFO": path.removeprefix(root),
        "QUERY_STRING": quote_from_bytes(scope["query_string"], punctuation),
        "CONTENT_LENGTH": str(len(body)),  # also of one that came in chunks: Django reads no body without it
        "SERVER_NAME": host,
        "SERVER_PORT": str(port or 0),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.version": (1, 0),
        # An https address means that a proxy is in front. Unless one is trusted to say otherwise, it spoke https.
        "wsgi.url_scheme": "https" if settings.HTTPS and not settings.TRUSTED_PROXIES else scope.get("scheme", "http"),
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        if b"_" in name or name == b"content-length":  # a name with an underscore could pass for one with a hyphen
            continue
        if name == b"content-type":
            key, text = "CONTENT_TYPE", _without_charset(value).decode("latin-1")
        else:
            key, text = f"HTTP_{name.upper().decode('latin-1').replace('-', '_')}", value.decode("latin-1")
        environ[key] = f"{environ[key]}{'; ' if name == b'cookie' else ','}{text}" if key in environ else text
    return environ


def _without_charset(content_type: bytes) -> bytes:
    """All is UTF-8 here. Django would decode the query and the parameters with any codec that a client names."""
    media_type, *parameters = content_type.split(b";")
    return b";".join([media_type, *(each for each in parameters if each.strip().lower().startswith(b"boundary="))])
