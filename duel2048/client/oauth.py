"""Signing in through the browser: OAuth with PKCE, and a redirect to a port on loopback (RFC 8252)."""

import asyncio
import base64
import hashlib
import secrets
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from urllib.parse import parse_qsl, urlencode

from duel2048.client.decoding import decode
from duel2048.client.errors import BadReply, NotFound, SignInFailed
from duel2048.client.transport import Transport
from duel2048.client.values import Value

METADATA_PATH = "/.well-known/oauth-authorization-server"
REQUEST_SECONDS = 10
_REPLY = (
    "HTTP/1.1 {}\r\nContent-Type: text/plain\r\nCache-Control: no-store\r\nConnection: close\r\n"
    "Content-Length: {}\r\n\r\n{}"
)


class _Metadata(Value, frozen=True):
    issuer: str


class _Granted(Value, frozen=True):
    access_token: str


def open_browser(url: str) -> None:
    print(f"To sign in, open {url}", file=sys.stderr)
    # With a text browser, `open` returns only when that is closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


async def get_token(
    transport: Transport, name: str, scopes: Iterable[str], show: Callable[[str], object], seconds: float
) -> str:
    await _check_issuer(transport)
    verifier, state = secrets.token_urlsafe(32), secrets.token_urlsafe(16)
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
    async with _listening(state) as (redirect_uri, answer):
        app = {"client_id": name, "redirect_uri": redirect_uri}
        asking = {"response_type": "code", "scope": " ".join(scopes) or "read", "state": state}
        proof = {"code_challenge": challenge, "code_challenge_method": "S256"}
        show(f"{transport.url}/oauth/authorize?{urlencode(app | asking | proof)}")
        try:
            told = await asyncio.wait_for(answer, seconds)
        except TimeoutError:
            raise SignInFailed(f"Nobody answered in the browser within {seconds:g} seconds.") from None
    if told.get("iss") != transport.url:  # or another server's code would be handed to this one
        raise SignInFailed(f"The answer did not come from {transport.url}.")
    if "code" not in told:
        raise SignInFailed(told.get("error_description", "The answer has no code."))
    form = app | {"grant_type": "authorization_code", "code": told["code"], "code_verifier": verifier}
    reply = await transport.call("POST", "/oauth/token", form=form, repeatable=False)
    return decode(reply, _Granted).access_token


async def _check_issuer(transport: Transport) -> None:
    try:
        issuer = decode(await transport.call("GET", METADATA_PATH, base=""), _Metadata).issuer
    except NotFound:
        raise BadReply(f"{transport.url} has no sign-in for apps.") from None
    if issuer != transport.url:
        raise SignInFailed(f"{transport.url} says that its address is {issuer}; sign in there.")


@asynccontextmanager
async def _listening(state: str) -> AsyncIterator[tuple[str, asyncio.Future[dict[str, str]]]]:
    """The address, and the query of the first request to it that has `state`. Any page can send others."""
    answer: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, asyncio.LimitOverrunError, asyncio.CancelledError):
            head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), REQUEST_SECONDS)
            target = head.decode("latin-1").partition(" HTTP/")[0]
            told = dict(parse_qsl(target.partition("?")[2]))
            status, text = "404 Not Found", "This is not the sign-in that the program is waiting for."
            if secrets.compare_digest(told.get("state", "").encode(), state.encode()) and not answer.done():
                status, text = "200 OK", "You can close this tab, and go back to the program."
                answer.set_result(told)
            writer.write(_REPLY.format(status, len(text), text).encode())

    # Not `async with`, which would wait for the spare connections that a browser keeps open.
    with closing(await asyncio.start_server(serve, "127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", answer
