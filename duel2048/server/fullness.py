"""Keeps the servers and the worker agreed on whether there is room for new duels."""

import asyncio
import contextlib
import logging
from typing import NoReturn

from accounts import tokens
from accounts.models import Token
from duel2048.common.database import threads
from duel2048.common.errors import Refused
from duel2048.common.limits import load
from duel2048.common.limits.load import LOAD
from duel2048.duels.models import Duel, Seat

EVERY_SECONDS = 0.5

logger = logging.getLogger(__name__)
_awaited: set[bytes] = set()  # digests of tokens


def is_awaited(secret: str) -> bool:
    """Whether a duel waits for this token's player, who may be asking the queue for it. Known when full."""
    return bool(_awaited) and tokens.digest_of(secret) in _awaited


async def keep_agreeing() -> NoReturn:
    global _awaited
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        with contextlib.suppress(Refused):
            full = await threads.FOR_UPKEEP.run(_exchange, LOAD.is_full, LOAD.has_room)
            _awaited = await threads.FOR_UPKEEP.run(_tokens_awaited) if full or not LOAD.has_room else set()
            if full != LOAD.any_is_full:
                logger.warning("The server is full, and makes no new duels." if full else "The server has room again.")
            LOAD.any_is_full = full


def _exchange(full_here: bool, room_here: bool) -> bool:
    """Whether any server is full."""
    if full_here:
        load.say_full()
    elif not room_here:
        load.say_no_room()
    return full_here or load.any_is_full()


def _tokens_awaited() -> set[bytes]:
    waiting = Seat.objects.filter(duel__due_at__isnull=False, duel__status=Duel.Status.WAITING, ready_until=None)
    return set(map(bytes, Token.objects.filter(user__in=waiting.values("user")).values_list("digest", flat=True)))
