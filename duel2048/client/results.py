"""Following `GET /results` for good."""

import asyncio
from collections.abc import AsyncIterator

import httpx

from duel2048.client.decoding import decode
from duel2048.client.transport import Transport, without_none
from duel2048.client.values import Duel, Result, Value

POLL_SECONDS = 1
PAGE_SIZE = 100


class _Page(Value, frozen=True):
    results: list[Duel]
    cursor: str
    cursors: list[str]


async def present_cursor(transport: Transport) -> str:
    return (await _read(transport, None)).cursor


async def follow(transport: Transport, cursor: str | None, *, wait: bool) -> AsyncIterator[Result]:
    if cursor is None:
        cursor = await present_cursor(transport)
    while True:
        page = await _read(transport, cursor)
        for duel, cursor in zip(page.results, page.cursors, strict=True):
            yield Result(duel=duel, cursor=cursor)
        if len(page.results) < PAGE_SIZE:
            if not wait:
                return
            await asyncio.sleep(POLL_SECONDS)


async def _read(transport: Transport, cursor: str | None) -> _Page:
    query = httpx.QueryParams(without_none(after=cursor, limit=PAGE_SIZE))
    return decode(await transport.call("GET", "/results", query=query), _Page)
