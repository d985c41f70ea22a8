"""What all of a process's sockets share, and what each of their frames does."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import NoReturn
from uuid import UUID, uuid4

from accounts import tokens
from accounts.models import Token
from accounts.shapes import show_user
from duel2048.common import clock
from duel2048.common.database.threads import Lane
from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS
from duel2048.common.limits.allowance import Allowance
from duel2048.duels import reactions, reading
from duel2048.duels.shapes import DuelFrame, duel_changed, show_duel
from duel2048.games.state import rank_of
from duel2048.gateway import frames, presence
from duel2048.gateway.hub import Hub
from duel2048.gateway.peer import Peer
from duel2048.gateway.shortcut import MoveShortcut
from duel2048.gateway.wire import Wire
from duel2048.play import plain
from duel2048.play.fast import FastPath
from duel2048.play.inputs import Inputs

RENEW_EVERY_SECONDS = 5


class Gateway:
    def __init__(
        self, hub: Hub, fast: FastPath | None, lane: Lane, on_company: Callable[[], None] | None = None
    ) -> None:
        """`on_company` is called every few seconds, unless this is known to be the only server."""
        self._hub, self._fast, self._lane, self._on_company = hub, fast, lane, on_company
        self._process = uuid4()
        self._closed: list[int] = []
        self._leased = False
        if fast:
            hub.on_game_in_play = fast.expect

    async def renew_lease(self) -> None:
        closed, self._closed = self._closed, []
        try:
            await self._lane.run(presence.renew, self._process, closed)
            self._leased = True
        except Refused:
            self._closed += closed

    async def look_for_company(self) -> None:
        if self._on_company is None:
            return
        with contextlib.suppress(Refused):
            if not await self._lane.run(presence.has_company, self._process):
                return
        self._on_company()

    async def keep_lease(self) -> NoReturn:
        while True:
            await self.look_for_company()
            await asyncio.sleep(RENEW_EVERY_SECONDS)
            await self.renew_lease()

    async def retire(self) -> None:
        with contextlib.suppress(Refused):
            await self._lane.run(presence.retire, self._process)

    async def greet(self, wire: Wire, secret: str | None, address: str, ref: object) -> Peer:
        """Check the token, send `hello`, and from then on the account's events."""
        token, socket_id = await self._lane.run(_admit, self._process, secret, address, leased=self._leased)
        peer = Peer(wire, token.user_id if token else None, token.id if token else None, socket_id)
        self._hub.hold_events(peer)
        try:
            duels = await self._lane.run(reading.latest_duels, token.user_id) if token else (None, None)
        except BaseException:
            await self.part(peer)
            raise
        current, last = (show_duel(seated, peer.user) if seated else None for seated in duels)
        hello = frames.HelloFrame(show_user(token.user) if token else None, clock.stamp(clock.now()), current, last)
        wire.push(frames.encode(hello, ref))
        for seated in filter(None, duels):
            self._hub.follow(peer, duel_changed(seated))
        self._hub.join(peer)
        return peer

    async def part(self, peer: Peer, *, at_once: bool = True) -> None:
        peer.wire.shortcut = None
        self._hub.leave(peer)
        self._closed.append(peer.presence)
        if at_once:
            await asyncio.sleep(0)  # sockets that close together are released together
            if self._closed:
                await self.renew_lease()

    def open_shortcut(self, peer: Peer, allowance: Allowance | None) -> None:
        if self._fast and peer.user:
            peer.wire.shortcut = MoveShortcut(self._fast, peer, peer.user, allowance).take

    async def play(self, peer: Peer, game: UUID, inputs: Inputs, ref: object) -> None:
        user = _player(peer)
        peer.begin_input(game)
        try:
            played = await self._fast.submit(game, user, inputs) if self._fast else None
            if played is None:
                played = await self._lane.run(plain.submit, game, user, inputs)
            if played.steps:
                peer.saw_own_game(game, rank_of(played.game.seq, played.game.status))
            frame = frames.GameFrame(played.game, played.steps, played.stopped, played.retry_after_ms)
            peer.wire.push(frames.encode(frame, ref))
        finally:
            peer.end_input()

    async def react(self, peer: Peer, duel: UUID, emoji: object) -> None:
        await self._lane.run(reactions.react, duel, _player(peer), emoji)

    async def subscribe(self, peer: Peer, duel: UUID) -> DuelFrame:
        others = sum(following.subscribed for other, following in peer.following.items() if other != duel)
        if others >= LIMITS.subscriptions_per_socket:
            raise Refused("limit_reached", f"A socket may watch {LIMITS.subscriptions_per_socket} duels at once.")
        seated = await self._lane.run(reading.read, duel)
        self._hub.follow(peer, duel_changed(seated)).subscribed = True
        return DuelFrame(show_duel(seated, peer.user))

    def unsubscribe(self, peer: Peer, duel: UUID) -> None:
        """A player goes on hearing of their own duel."""
        if following := peer.following.get(duel):
            following.subscribed = False
            if not following.playing:
                self._hub.unfollow(peer, duel)


def _admit(process: UUID, secret: str | None, address: str, *, leased: bool) -> tuple[Token | None, int]:
    token = None if secret is None else tokens.authenticate(secret)
    if not leased:  # Postgres was down as this process started
        presence.renew(process, [])
    return token, presence.admit(process, token.user_id if token else None, address)


def _player(peer: Peer) -> UUID:
    if peer.user is None:
        raise Refused("unauthenticated", "A socket with no token may only spectate.")
    return peer.user
