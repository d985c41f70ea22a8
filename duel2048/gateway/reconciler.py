"""Every two seconds each socket is held against the database and sent what it lacks, so Redis may lose anything."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NoReturn
from uuid import UUID

from duel2048.common import clock
from duel2048.common.database import threads
from duel2048.common.errors import Refused
from duel2048.common.events import topics
from duel2048.common.events.event import Event
from duel2048.duels import reading
from duel2048.duels.events import duel_changed
from duel2048.games.events import game_changed, game_subject, progress_subject
from duel2048.games.state import state_of
from duel2048.gateway import queries
from duel2048.gateway.closing import Close
from duel2048.gateway.gateway import Gateway
from duel2048.gateway.peer import Peer
from duel2048.gateway.queries import SeatFacts

ROUND_SECONDS = 2.0
# A round is cut into slices, so that no one read holds the interpreter for long.
MOST_SLICES = 10
SMALLEST_SLICE = 100
# Time for an event that is on its way to arrive, before it is counted as lost.
IN_FLIGHT_SECONDS = 0.1
CLOCK_SLACK = timedelta(seconds=15)
FOLLOWED_AFTER_END = timedelta(seconds=150)  # past the last rematch offer and reaction


class Reconciler:
    def __init__(self, gateway: Gateway) -> None:
        self._hub, self._peers = gateway.hub, gateway.peers
        self._to_recheck: set[str | None] = set()
        self._has_to_recheck = asyncio.Event()
        self._hub.add(topics.ACCESS, self._recheck_soon)

    async def run(self) -> NoReturn:
        while True:
            peers = list(self._peers)
            count = min(MOST_SLICES, len(peers) // SMALLEST_SLICE + 1)
            for start in range(count):
                await asyncio.gather(asyncio.sleep(ROUND_SECONDS / count), self._reconcile(peers[start::count]))

    async def recheck_access(self) -> NoReturn:
        """A revoked token or a ban need not wait for the next round."""
        while True:
            await self._has_to_recheck.wait()
            self._has_to_recheck.clear()
            accounts, self._to_recheck = self._to_recheck, set()
            if peers := [peer for peer in self._peers if peer.account in accounts]:
                with contextlib.suppress(Refused):
                    await _check_access(peers)

    def _recheck_soon(self, event: Event) -> None:
        self._to_recheck.add(event.frame)
        self._has_to_recheck.set()

    async def _reconcile(self, peers: list[Peer]) -> None:
        if peers:
            with contextlib.suppress(Refused):  # the database is down, and the next round tries again
                await _check_access(peers)
                await self._catch_up(peers)

    async def _catch_up(self, peers: list[Peer]) -> None:
        now = clock.now()
        users = [peer.user for peer in peers if peer.user]
        heard = {topic for peer in peers if _follows_more(peer) for topic in (*peer.own_topics, *peer.subscriptions)}
        duels = set(filter(None, map(topics.duel_in, heard)))
        since = min(peer.checked_at for peer in peers) - CLOCK_SLACK
        seats = await threads.FOR_UPKEEP.run(queries.seats_around, users, duels, since)
        await asyncio.sleep(IN_FLIGHT_SECONDS)
        behind = {seat.duel for seat in seats if seat.late}
        by_user: dict[UUID | None, list[SeatFacts]] = defaultdict(list)
        by_topic: dict[str, list[SeatFacts]] = defaultdict(list)
        for seat in seats:
            by_user[seat.user].append(seat)
            by_topic[topics.duel(seat.duel)].append(seat)
        for peer in peers if seats else ():
            behind.update(seat.duel for seat in by_user.get(peer.user, ()) if _never_heard_of(peer, seat))
            for topic in by_topic.keys() & (peer.own_topics | peer.subscriptions):
                if any(_is_behind(peer, topic, seat) for seat in by_topic[topic]):
                    behind.add(by_topic[topic][0].duel)
                elif _is_long_over(by_topic[topic][0], now) and topic not in peer.subscriptions:
                    peer.forget(topic)
        if behind:
            self._hub.deliver(await threads.FOR_UPKEEP.run(_present_state, behind))
        for peer in peers:
            peer.checked_at = now


async def _check_access(peers: list[Peer]) -> None:
    tokens, presences = {peer.token for peer in peers if peer.token}, [peer.presence for peer in peers]
    revoked, evicted = await threads.FOR_UPKEEP.run(queries.lost_access, tokens, presences)
    for peer in peers if revoked or evicted else ():
        if peer.token in revoked:
            peer.outbox.close(Close.BAD_TOKEN, "the token is revoked, or the account banned")
        elif peer.presence in evicted:
            peer.outbox.close(Close.FLOODING, "too many sockets; this was the oldest")
    if moderating := [peer for peer in peers if peer.user and "moderate" in peer.access]:
        staff = await threads.FOR_UPKEEP.run(queries.staff)
        for peer in moderating:
            if peer.user not in staff:
                peer.access -= {"moderate"}
                peer.unsubscribe(topics.CASES)


def _present_state(duel_ids: Collection[UUID]) -> list[Event]:
    """As events. Reading settles any that is overdue."""
    events: list[Event] = []
    for seated in sorted(reading.read_many(list(duel_ids)), key=lambda seated: seated.duel.created_at):
        for seat in seated.seats:
            if seat.game.seq or seated.duel.over:
                events += game_changed(state_of(seat.game))
        events += duel_changed(seated)
    return events


def _follows_more(peer: Peer) -> bool:
    """Than its account. Most idle sockets do not."""
    return bool(peer.subscriptions) or len(peer.own_topics) > 1


def _never_heard_of(peer: Peer, seat: SeatFacts) -> bool:
    if topics.duel(seat.duel) in peer.own_topics:
        return False
    return seat.closed_at is None or seat.closed_at >= max(peer.opened_at, peer.checked_at - CLOCK_SLACK)


def _is_behind(peer: Peer, topic: str, seat: SeatFacts) -> bool:
    seq = max(peer.seen.get(progress_subject(seat.game), 0), peer.seen.get(game_subject(seat.game), 0) // 2)
    return peer.seen.get(topic, 0) < seat.version or seq < seat.seq


def _is_long_over(seat: SeatFacts, now: datetime) -> bool:
    return seat.closed_at is not None and seat.closed_at + FOLLOWED_AFTER_END < now
