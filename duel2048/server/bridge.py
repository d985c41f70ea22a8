"""Runs one request through Django on the calling thread.

Django's own ASGI handler starts a thread and a database connection for each request, and changes thread at each
middleware. This costs one change of thread, and no thread ever waits on a client.
"""

import io
import sys
from functools import cache
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from duel2048.server.replies import SPOOL_BYTES, Reply

_SCOPE_FIELDS = ("method", "scheme", "path", "query_string", "http_version", "headers", "client", "server")


@cache
def handler() -> WSGIHandler:
    return WSGIHandler()


def request_in(scope: dict[str, Any]) -> dict[str, Any]:
    """The part of a scope that `answer` reads, which can be sent to another process."""
    return {field: scope[field] for field in _SCOPE_FIELDS}


def answer(request: dict[str, Any], body: bytes) -> Reply:
    return call_django(handler(), request, body)


def call_django(django: WSGIHandler, scope: dict[str, Any], body: bytes) -> Reply:
    status, headers = 500, []

    def start_response(status_line: str, fields: list[tuple[str, str]], exc_info: object = None) -> Any:
        nonlocal status, headers
        status = int(status_line[:3])
        headers = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in fields]

    response: Any = django(_environ(scope, body), start_response)
    try:
        if not response.streaming:
            return Reply(status, headers, response.content)
        spool = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115 - closed by whoever sends it
        for piece in response:
            spool.write(piece)
        spool.seek(0)
        return Reply(status, headers, spool)
    finally:
        response.close()


def _environ(scope: dict[str, Any], body: bytes) -> dict[str, Any]:
    environ: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        # A name with an underscore could pass for one with a hyphen.
        if b"_" not in raw_name:
            name, value = (
                f"HTTP_{raw_name.decode('latin-1').upper().replace('-', '_')}",
                raw_value.decode("latin-1"),
            )
            separator = "; " if name == "HTTP_COOKIE" else ","
            environ[name] = f"{environ[name]}{separator}{value}" if name in environ else value
    host, port = scope["server"]
    # An https address means that a proxy is in front. Unless one is trusted to say otherwise, it spoke https.
    scheme = "https" if settings.HTTPS and not settings.TRUSTED_PROXIES else scope["scheme"]
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode(errors="replace").decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": _without_charset(environ.get("HTTP_CONTENT_TYPE", "")),
        "CONTENT_LENGTH": str(len(body)),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.url_scheme": scheme,
    }


def _without_charset(content_type: str) -> str:
    """All is UTF-8 here. Django would decode the query and the parameters with any codec that a client names."""
    media_type, *parameters = content_type.split(";")
    return ";".join([media_type, *(each for each in parameters if each.strip().lower().startswith("boundary="))])
