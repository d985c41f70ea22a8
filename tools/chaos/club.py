"""What the clients of a run share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from duel2048.client.errors import ClientError, Unavailable, Unreachable
from duel2048.engine.rules import Rules

# Outages and a full server can take turns for as long as there are faults. Whoever still waits after them is reported.
PATIENCE_SECONDS = 600
# The client does not repeat a call that makes something.
UNANSWERED = (Unavailable, Unreachable)


@dataclass
class Club:
    url: str
    database_url: str
    duel_seconds: int  # of a classic duel; a longer one is resigned by then
    open: bool = True
    arena: str | None = None  # the one that takes players
    invites: list[tuple[str, Rules]] = field(default_factory=list)  # codes that anyone may try
    recordings: list[tuple[str, int]] = field(default_factory=list)  # games to race as ghosts, with their sizes
    kinds_played: set[str] = field(default_factory=set)
    troubles: list[str] = field(default_factory=list)  # errors that retrying did not get past

    @asynccontextmanager
    async def noting_trouble(self, whose: str) -> AsyncIterator[None]:
        try:
            yield
        except ClientError as error:
            self.troubles.append(f"{whose}: {type(error).__name__}: {error}")
            await asyncio.sleep(0.5)
