"""One whole request through Django's WSGI handler, in one trip to a thread.

A general adapter streams, and so goes back to the event loop for the body, the head and each piece of the reply.
"""

import io
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import quote_from_bytes

from django.conf import settings

SPOOL_BYTES = 1_048_576  # a reply goes to disk past this
PIECE_BYTES = 65_536


class Reply:
    """It is gathered on the thread and sent afterwards, so no thread ever waits on a client."""

    def __init__(self, application: Any, scope: Any, body: bytes) -> None:
        self._content = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115 - `send` closes it
        with closing(application(_environ(scope, body), self._start)) as pieces:
            self.size = sum(map(self._content.write, pieces))

    def _start(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status = int(status[:3])
        self._headers = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]

    async def send(self, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        with self._content as content:
            content.seek(0)
            await send({"type": "http.response.start", "status": self.status, "headers": self._headers})
            for offset in range(0, self.size or 1, PIECE_BYTES):
                more = offset + PIECE_BYTES < self.size
                await send({"type": "http.response.body", "body": content.read(PIECE_BYTES), "more_body": more})


def _environ(scope: Any, body: bytes) -> dict[str, Any]:
    """As PEP 3333 has it."""
    environ: dict[str, Any] = {}
    for name, value in scope["headers"]:
        if b"_" not in name:  # it could pass for a name with a hyphen
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            environ[key] = (environ[key] + ("; " if name == b"cookie" else ",") if key in environ else "") + text
    environ.pop("HTTP_CONTENT_LENGTH", None)
    content_type = environ.pop("HTTP_CONTENT_TYPE", "")
    root, path = (scope.get(part, "").encode().decode("latin-1") for part in ("root_path", "path"))
    host, port = scope.get("server") or ("localhost", 80)
    # An https address means that a proxy is in front. Unless one is trusted to say otherwise, it spoke https.
    scheme = "https" if settings.HTTPS and not settings.TRUSTED_PROXIES else scope.get("scheme", "http")
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root,
        "PATH_INFO": path.removeprefix(root),
        "QUERY_STRING": quote_from_bytes(scope["query_string"], punctuation),
        "CONTENT_TYPE": _without_charset(content_type),
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port or 0),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.url_scheme": scheme,
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


def _without_charset(content_type: str) -> str:
    """All is UTF-8 here. Django would decode the query and the parameters with any codec that a client names."""
    media_type, *parameters = content_type.split(";")
    return ";".join([media_type, *(each for each in parameters if each.strip().lower().startswith("boundary="))])
