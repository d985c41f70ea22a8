"""Every two seconds each socket is held against the database and sent what it lacks, so Redis may lose anything."""

import asyncio
import contextlib
import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NoReturn
from uuid import UUID

from duel2048.common import clock
from duel2048.common.database.threads import Lane
from duel2048.common.errors import Refused
from duel2048.gateway import census
from duel2048.gateway.census import SeatFacts
from duel2048.gateway.direct_census import DirectCensus
from duel2048.gateway.hub import Hub
from duel2048.gateway.peer import Peer
from duel2048.gateway.wire import Close

ROUND_SECONDS = 2.0
# A round is cut into slices, so that no one read holds the interpreter for long.
MOST_SLICES = 8
SMALLEST_SLICE = 100
# Time for an event that is on its way to arrive, before it is counted as lost.
IN_FLIGHT_SECONDS = 0.1
WORKER_GOES_FIRST = timedelta(seconds=0.5)
CLOCK_SLACK = timedelta(seconds=15)
FOLLOWED_AFTER_END = timedelta(seconds=150)  # past the last rematch offer and reaction

logger = logging.getLogger(__name__)


class Reconciler:
    def __init__(self, hub: Hub, lane: Lane, direct: DirectCensus | None = None) -> None:
        self._hub, self._lane, self._direct = hub, lane, direct
        self._suspects: set[Peer] = set()
        self._checking: asyncio.Task[None] | None = None
        hub.on_access_changed = self._check_soon

    async def run(self) -> NoReturn:
        while True:
            peers = list(self._hub.peers)
            count = min(MOST_SLICES, len(peers) // SMALLEST_SLICE + 1)
            for start in range(count):
                await asyncio.gather(asyncio.sleep(ROUND_SECONDS / count), self._try(peers[start::count]))

    async def _try(self, peers: list[Peer]) -> None:
        try:
            if peers:
                await self._check_access(peers)
                await self._catch_up(peers)
        except Refused:
            pass  # the database is down, and the next round tries again
        except Exception:
            logger.exception("Could not reconcile sockets.")

    def _check_soon(self, peers: set[Peer]) -> None:
        self._suspects |= peers
        self._checking = self._checking or asyncio.create_task(self._check_suspects())

    async def _check_suspects(self) -> None:
        try:
            while self._suspects:
                peers, self._suspects = self._suspects, set()
                with contextlib.suppress(Refused):
                    await self._check_access(peers)
        finally:
            self._checking = None

    async def _check_access(self, peers: Collection[Peer]) -> None:
        tokens, presences = [peer.token for peer in peers if peer.token], [peer.presence for peer in peers]
        if self._direct:
            revoked, evicted = await self._direct.lost_access(tokens, presences)
        else:
            revoked, evicted = await self._lane.run(census.lost_access, set(tokens), presences)
        for peer in peers if revoked or evicted else ():
            if peer.token in revoked:
                peer.wire.hang_up(Close.BAD_TOKEN, "the token is revoked, or the account banned")
            elif peer.presence in evicted:
                peer.wire.hang_up(Close.FLOODING, "too many sockets; this was the oldest")

    async def _catch_up(self, peers: list[Peer]) -> None:
        now = clock.now()
        users = [peer.user for peer in peers if peer.user]
        followed = {duel for peer in peers for duel in peer.following}
        since = min(peer.checked_at for peer in peers) - CLOCK_SLACK
        if self._direct:
            seats = await self._direct.seats_around(users, followed, since)
        else:
            seats = await self._lane.run(census.seats_around, users, followed, since)
        await asyncio.sleep(IN_FLIGHT_SECONDS)
        behind = {seat.duel for seat in seats if seat.due_at and seat.due_at + WORKER_GOES_FIRST <= now}
        by_user: dict[UUID | None, list[SeatFacts]] = {}
        by_duel: dict[UUID, list[SeatFacts]] = {}
        for seat in seats:
            by_user.setdefault(seat.user, []).append(seat)
            by_duel.setdefault(seat.duel, []).append(seat)
        for peer in peers if seats else ():
            behind.update(seat.duel for seat in by_user.get(peer.user, ()) if _never_heard_of(peer, seat))
            for duel in list(peer.following):
                if any(_is_behind(peer, seat) for seat in by_duel.get(duel, ())):
                    behind.add(duel)
                elif duel in by_duel and _is_done_with(peer, by_duel[duel][0], now):
                    self._hub.unfollow(peer, duel)
        if behind:
            self._hub.deliver(await self._lane.run(census.retell, behind))
        for peer in peers:
            peer.checked_at = now


def _never_heard_of(peer: Peer, seat: SeatFacts) -> bool:
    if seat.duel in peer.following:
        return False
    return seat.closed_at is None or seat.closed_at >= max(peer.opened_at, peer.checked_at - CLOCK_SLACK)


def _is_behind(peer: Peer, seat: SeatFacts) -> bool:
    following = peer.following[seat.duel]
    known = following.seqs.get(seat.game.int, 0)
    if seat.user == peer.user:
        known = max(known, peer.ranks.get(seat.game.int, 0) // 2)
    return following.version < seat.version or known < seat.seq


def _is_done_with(peer: Peer, seat: SeatFacts, now: datetime) -> bool:
    over = seat.closed_at is not None and seat.closed_at + FOLLOWED_AFTER_END < now
    return over and not peer.following[seat.duel].subscribed
