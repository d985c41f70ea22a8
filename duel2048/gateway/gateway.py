"""What all of a process's sockets share: the hub, and the lease under which they count toward the limits."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import NoReturn
from uuid import uuid4

from accounts import tokens
from accounts.models import Token
from accounts.scopes import identifying
from accounts.shapes import show_user
from duel2048.common import clock
from duel2048.common.database import threads
from duel2048.common.errors import Refused
from duel2048.common.limits.load import LOAD
from duel2048.duels import outages, reading
from duel2048.duels.events import duel_event
from duel2048.duels.shapes import show_duel
from duel2048.gateway import frames, presence
from duel2048.gateway.admission import ArrivalBatcher, register_sockets
from duel2048.gateway.hub import Hub
from duel2048.gateway.outbox import Outbox
from duel2048.gateway.peer import Peer

RENEW_EVERY_SECONDS = outages.NOTE_EVERY.total_seconds()  # each renewal notes that the server is up, or late


class Gateway:
    def __init__(self) -> None:
        self.process = uuid4()
        self.hub = Hub()
        self.peers: set[Peer] = set()
        self._closed: list[int] = []
        self._has_closed = asyncio.Event()
        self._leased = False
        self._admissions = ArrivalBatcher(self._admit_all)
        self._latest_duels = ArrivalBatcher(reading.latest_duels)

    async def admit(self, outbox: Outbox, secret: str | None, address: str) -> tuple[Peer, Token | None]:
        """Check the token and the limits on sockets. The caller must `remove` the peer."""
        token, socket_id = await self._admissions.run((secret, address))
        peer = Peer(self.hub, outbox, token, socket_id)
        self.peers.add(peer)
        return peer, identifying(token)

    async def greet(self, peer: Peer, token: Token | None) -> frames.HelloFrame:
        current, last = await self._latest_duels.run(token.user_id) if token else (None, None)
        for seated in filter(None, (current, last)):
            peer.note(duel_event(seated, peer.user))
        shown = (show_duel(seated, peer.user) if seated else None for seated in (current, last))
        return frames.HelloFrame(show_user(token.user) if token else None, clock.stamp(clock.now()), *shown)

    def remove(self, peer: Peer) -> None:
        peer.leave()
        self.peers.discard(peer)
        self._closed.append(peer.presence)
        self._has_closed.set()

    async def keep_lease(self) -> NoReturn:
        """A renewal also deletes the rows of closed sockets, so a close brings one on."""
        while True:
            self._has_closed.clear()
            closed, late = self._closed.copy(), LOAD.late_spells.to_store()
            with contextlib.suppress(Refused):
                await threads.FOR_UPKEEP.run(presence.renew, self.process, closed, late)
                LOAD.late_spells.stored(late)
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
            (token.user_id if token and identifying(token) else None, address)
            for token, address in callers
            if not isinstance(token, Refused)
        ]
        registered = iter(register_sockets(self.process, newcomers, wait=wait) if newcomers else ())
        outcomes: list[tuple[Token | None, int] | Refused | None] = []
        for token, _ in callers:
            if isinstance(token, Refused):
                outcomes.append(token)
            else:
                socket_id = next(registered)
                outcomes.append((token, socket_id) if isinstance(socket_id, int) else socket_id)
        return outcomes
