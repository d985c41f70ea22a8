"""One REST call: the token, the retries and the refusal."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable
from typing import Any, TypeVar

import httpx

from duel2048.client.addresses import API_PATH, is_arena_code, server_url, split_arena
from duel2048.client.decoding import decode, decode_refusal, parse
from duel2048.client.errors import BadReply, ClientError, RateLimited, TooFast, Unavailable, Unreachable
from duel2048.client.retries import Retries
from duel2048.client.values import Arena, Value

T = TypeVar("T")

USER_AGENT = "duel2048-python"
TIMEOUT = httpx.Timeout(20, connect=5)
# A server gathers an export before it sends any of it.
SLOW_TIMEOUT = httpx.Timeout(600, connect=5)
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


class _Page(Value, frozen=True):
    results: list[Any]
    next: str | None


class _NotSent(Unreachable):
    """The request never left, so even one that must not be doubled can be tried again."""


class Transport:
    def __init__(self, url: str, token: str | None, patience: float) -> None:
        if token is not None and not re.fullmatch(r"[!-~]+", token := token.strip()):
            raise ValueError("That is not a token: a token is one word of plain ASCII.")
        self.url = server_url(url)
        self.token = token
        self._patience = patience
        self.answered = False
        self.on_busy: Callable[[Unavailable], object] = _log_busy
        self._http = httpx.AsyncClient(timeout=TIMEOUT, headers={"User-Agent": USER_AGENT})

    @property
    def patience(self) -> float:
        """0 until the server has answered once: a wrong address should fail at once, a restart not at all."""
        return self._patience if self.answered else 0

    async def close(self) -> None:
        await self._http.aclose()

    async def call(
        self,
        method: str,
        path: str,
        body: dict[str, Any] | None = None,
        *,
        query: httpx.QueryParams | None = None,
        repeatable: bool = True,
        slow: bool = False,
        text: bool = False,
        form: dict[str, str] | None = None,
        base: str = API_PATH,
    ) -> Any:
        """The reply's JSON or `text`, or None. One that is not `repeatable` is sent again only if it did nothing."""
        retries = None
        while True:
            try:
                return await self._call_once(method, base + path, body, form, query, slow, text)
            except (RateLimited, TooFast, Unavailable, Unreachable) as failure:
                if isinstance(failure, Unavailable) and failure.cause == "busy":
                    self.on_busy(failure)
                elif not repeatable and not isinstance(failure, RateLimited | _NotSent):
                    raise
                retries = retries or Retries(self.patience)
                await retries.wait(failure, None if isinstance(failure, Unreachable) else failure.retry_after)

    async def read_when_ready(self, path: str, query: httpx.QueryParams | None = None) -> Any:
        """A GET that is repeated for as long as the server says that it is still working the answer out."""
        while True:
            reply = await self.call("GET", path, query=query)
            if not (isinstance(reply, dict) and "retry_after_ms" in reply):
                return reply
            await asyncio.sleep(decode(reply["retry_after_ms"], int) / 1000)

    async def pages(self, kind: type[T], path: str, **filters: Any) -> AsyncIterator[T]:
        """Every item of a list, fetching each page when it is needed."""
        query = httpx.QueryParams(without_none(**filters))
        while True:
            page = decode(await self.read_when_ready(path, query), _Page)
            for item in page.results:
                yield decode(item, kind)
            if page.next is None:
                return
            # Only the query is taken, so the token never follows a link to another host.
            query = httpx.URL(page.next).params

    async def arena_id(self, arena: str) -> str:
        """Of an arena given by its id, its code or either of its links. Only a code costs a request."""
        key = split_arena(arena)[1]
        if not is_arena_code(key):
            return key
        return decode(await self.call("GET", f"/arenas/codes/{key}"), Arena).id

    async def _call_once(
        self,
        method: str,
        path: str,
        body: dict[str, Any] | None,
        form: dict[str, str] | None,
        query: httpx.QueryParams | None,
        slow: bool,
        text: bool,
    ) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        timeout = SLOW_TIMEOUT if slow else TIMEOUT
        try:
            response = await self._http.request(
                method, self.url + path, json=body, data=form, params=query, headers=headers, timeout=timeout
            )
        except _NEVER_SENT as error:
            raise _NotSent(f"Cannot reach {self.url}: {cause_of(error)}.") from error
        except httpx.RequestError as error:
            raise Unreachable(f"No answer from {self.url}: {cause_of(error)}.") from error
        if response.status_code == httpx.codes.NO_CONTENT:
            self.answered = True
            return None
        try:
            data = response.text if text and response.is_success else parse(response.content)
            refusal = None if response.is_success else decode_refusal(data, _retry_after(response))
        except BadReply:
            raise self._foreign(response) from None
        self.answered = True
        if refusal:
            raise refusal
        return data

    def _foreign(self, response: httpx.Response) -> ClientError:
        """The error for a reply that is not the API's own: a proxy's, or another site's."""
        status = f"{response.status_code} {response.reason_phrase}".strip()
        if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            return RateLimited("rate_limited", f"{self.url} says {status}.", retry_after=_retry_after(response))
        if response.status_code in (502, 503, 504):
            if wait := _retry_after(response):
                return Unavailable("unavailable", f"{self.url} says {status}.", retry_after=wait)
            return Unreachable(f"No answer from {self.url}: {status}.")
        if response.has_redirect_location:
            return BadReply(f"{self.url} redirects to {response.headers['Location']}; is that the server?")
        return BadReply(f"{self.url} does not answer like a duel2048 server ({status}).")


def _log_busy(refusal: Unavailable) -> None:
    logging.getLogger("duel2048.client").warning(
        "The server is full, and asks for a wait of %.0f s.", refusal.retry_after or 0
    )


def without_none(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def cause_of(error: BaseException) -> str:
    """A network failure in a few words: libraries wrap the telling error in vague ones."""
    if isinstance(error, httpx.TimeoutException | TimeoutError):
        return "timed out"
    if isinstance(error, ConnectionRefusedError):
        return "connection refused"
    inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
    if isinstance(inner, OSError | BaseExceptionGroup) or (inner and str(inner) == str(error)):
        return cause_of(inner)
    return str(getattr(error, "strerror", None) or error).rstrip(".") or "connection lost"


def _retry_after(response: httpx.Response) -> float | None:
    header = response.headers.get("Retry-After", "")
    return float(header) if header.isdecimal() else None
