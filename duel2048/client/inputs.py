"""Getting actions stored exactly once, over REST or a socket."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from duel2048.client.errors import NotStarted
from duel2048.client.values import Game, Played
from duel2048.engine.game import Action

SendInputs: TypeAlias = Callable[[str, int, Sequence[Action]], Awaitable[Played]]

BATCH_LIMIT = 256
UNKNOWN_WAIT = 0.25


async def deliver(send: SendInputs, game: Game, actions: Sequence[Action]) -> Game:
    """Store `actions` after `game`, waiting out the countdown and the pace rule.

    Each action's `seq` is fixed here, once. However often `send` repeats a batch, the server knows it again.
    """
    first_seq, stored = game.seq + 1, 0
    while batch := actions[stored : stored + BATCH_LIMIT]:
        try:
            played = await send(game.id, first_seq + stored, batch)
        except NotStarted as refusal:
            await asyncio.sleep(refusal.retry_after or UNKNOWN_WAIT)
            continue
        game = played.game
        if played.stopped is None:
            stored += len(batch)
        else:
            # The rest goes out again: to be stored after the wait, or to raise its refusal.
            stored = game.seq - first_seq + 1
            await asyncio.sleep((played.retry_after_ms or 0) / 1000)
    return game
