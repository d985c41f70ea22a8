"""What all of a process's sockets share: the hub, and the lease under which they count toward the limits."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import NoReturn
from uuid import uuid4

from accounts import tokens
from accounts.models import Token
from duel2048.common.database import threads
from duel2048.common.errors import Refused
from duel2048.duels import outages
from duel2048.gateway import places, presence
from duel2048.gateway.hub import Hub
from duel2048.gateway.outbox import Outbox
from duel2048.gateway.peer import Peer
from duel2048.gateway.together import Together

RENEW_EVERY_SECONDS = outages.NOTE_EVERY.total_seconds()  # each renewal notes that the server is up


class Gateway:
    def __init__(self) -> None:
        self.process = uuid4()
        self.hub = Hub()
        self.peers: set[Peer] = set()
        self._closed: list[int] = []
        self._has_closed = asyncio.Event()
        self._leased = False
        self._admissions = Together(self._admit_all)

    async def admit(self, outbox: Outbox, secret: str | None, address: str) -> tuple[Peer, Token | None]:
        """Check the token and the limits on sockets. The caller must `part` with the peer."""
        token, socket_id = await self._admissions.run((secret, address))
        peer = Peer(self.hub, outbox, token, socket_id)
        self.peers.add(peer)
        return peer, token

    def part(self, peer: Peer) -> None:
        peer.leave()
        self.peers.discard(peer)
        self._closed.append(peer.presence)
        self._has_closed.set()

    async def keep_lease(self) -> NoReturn:
        """A renewal also gives up the places of closed sockets, so a close brings one on."""
        while True:
            self._has_closed.clear()
            closed = self._closed.copy()
            with contextlib.suppress(Refused):
                await threads.FOR_UPKEEP.run(presence.renew, self.process, closed)
                self._leased = True
                del self._closed[: len(closed)]
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_closed.wait(), RENEW_EVERY_SECONDS)

    async def retire(self) -> None:
        with contextlib.suppress(Refused):
            await threads.FOR_UPKEEP.run(presence.retire, self.process)

    def _admit_all(
        self, arrivals: Sequence[tuple[str | None, str]], *, wait: bool
    ) -> list[tuple[Token | None, int] | Refused | None]:
        """Each arrives with a token's secret, or none, and an address."""
        checked = tokens.authenticate_all({secret for secret, _ in arrivals if secret is not None})
        callers = [(None if secret is None else checked[secret], address) for secret, address in arrivals]
        if not self._leased:  # the process has just started, or Postgres has been down since
            presence.renew(self.process, [])
        newcomers = [
            (token.user_id if token else None, address) for token, address in callers if not isinstance(token, Refused)
        ]
        taken = iter(places.take(self.process, newcomers, wait=wait) if newcomers else ())
        outcomes: list[tuple[Token | None, int] | Refused | None] = []
        for token, _ in callers:
            if isinstance(token, Refused):
                outcomes.append(token)
            else:
                place = next(taken)
                outcomes.append((token, place) if isinstance(place, int) else place)
        return outcomes
