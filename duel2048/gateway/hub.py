"""This process's sockets, and which events go to which."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import TypeVar
from uuid import UUID

from duel2048.common.events.kinds import AccessChanged, DuelChanged, Event, GameChanged, InviteChanged, Reacted
from duel2048.common.events.relay import Pending
from duel2048.gateway.peer import Following, Peer

_T = TypeVar("_T")

# Spectators are served a few at a time, in at most a fifth of the loop's time, so that a crowd slows no player.
SPECTATORS_AT_ONCE = 10
REST_PER_SECOND_WORKED = 4
SHORTEST_REST_SECONDS = 0.002  # the loop's timers count whole milliseconds


class Hub:
    def __init__(self) -> None:
        self.peers: set[Peer] = set()
        self.on_access_changed: Callable[[set[Peer]], None] = lambda peers: None
        self.on_game_in_play: Callable[[UUID], None] = lambda game: None
        # Every move looks in these, so they are kept by `id.int`, which hashes several times faster than the id.
        self._by_user: dict[int, dict[Peer, None]] = {}
        self._players: dict[int, dict[Peer, Following]] = {}  # by duel
        self._spectators: dict[int, dict[Peer, Following]] = {}  # by duel
        self._before_hello: dict[UUID, dict[Peer, list[Event]]] = {}  # by user
        self._for_spectators = Pending()
        self._rest_owed = 0.0
        self._serving_spectators: asyncio.Task[None] | None = None

    def hold_events(self, peer: Peer) -> None:
        """Keep the account's events while its `hello` is read, so that none falls between that and `join`."""
        if peer.user:
            self._before_hello.setdefault(peer.user, {})[peer] = []

    def join(self, peer: Peer) -> None:
        self.peers.add(peer)
        if peer.user:
            self._by_user.setdefault(peer.user.int, {})[peer] = None
        for event in self._stop_holding(peer):
            self._tell_account(peer, event)

    def leave(self, peer: Peer) -> None:
        self.peers.discard(peer)
        self._stop_holding(peer)
        for duel in list(peer.following):
            self.unfollow(peer, duel)
        if peer.user:
            _remove(self._by_user, peer.user, peer)

    def follow(self, peer: Peer, event: DuelChanged) -> Following:
        """Note that the socket has been shown this state of a duel, and send it what comes after."""
        following = peer.following.get(event.duel)
        if following is None:
            following = peer.following[event.duel] = Following(playing=peer.user in event.player_frames)
            following.seqs = {game.int: rank // 2 for game, rank in event.ranks.items()}
            (self._players if following.playing else self._spectators).setdefault(event.duel.int, {})[peer] = following
        following.version = max(following.version, event.version)
        if peer.user in event.in_play:
            self.on_game_in_play(event.in_play[peer.user])
        return following

    def unfollow(self, peer: Peer, duel: UUID) -> None:
        if following := peer.following.pop(duel, None):
            _remove(self._players if following.playing else self._spectators, duel, peer)

    def deliver(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, GameChanged):
                self._deliver_game(event)
            elif isinstance(event, Reacted):
                for peer in self._players.get(event.duel.int, ()):
                    if peer.user != event.player:
                        peer.wire.push(event.frame)
                self._queue_for_spectators(event.duel, event)
            elif isinstance(event, DuelChanged):
                for user in event.player_frames:
                    self._deliver_to_account(user, event)
                self._queue_for_spectators(event.duel, event)
            else:
                for user in event.users if isinstance(event, InviteChanged) else [event.user]:
                    self._deliver_to_account(user, event)

    def _deliver_game(self, event: GameChanged) -> None:
        own = self._by_user.get(event.player.int, ())
        for peer in own:
            peer.tell_own_game(event)
        if self._before_hello:
            self._hold(event.player, event)
        if event.duel is not None:
            for peer, following in self._players.get(event.duel.int, {}).items():
                if peer not in own:
                    peer.tell_progress(following, event)
            if self._spectators:
                self._queue_for_spectators(event.duel, event)

    def _deliver_to_account(self, user: UUID, event: Event) -> None:
        self._hold(user, event)
        for peer in self._by_user.get(user.int, ()):
            self._tell_account(peer, event)

    def _tell_account(self, peer: Peer, event: Event) -> None:
        if isinstance(event, GameChanged):
            peer.tell_own_game(event)
        elif isinstance(event, DuelChanged) and peer.user:
            self._tell_duel(peer, event, event.player_frames[peer.user])
        elif isinstance(event, InviteChanged):
            peer.wire.push(event.frame)
        elif isinstance(event, AccessChanged):
            self.on_access_changed({peer})

    def _tell_duel(self, peer: Peer, event: DuelChanged, frame: bytes) -> None:
        following = peer.following.get(event.duel)
        if following is None or following.version < event.version:
            self.follow(peer, event)
            peer.wire.push(frame)

    def _hold(self, user: UUID, event: Event) -> None:
        for held in self._before_hello.get(user, {}).values():
            held.append(event)

    def _stop_holding(self, peer: Peer) -> list[Event]:
        if peer.user not in self._before_hello:
            return []
        held = self._before_hello[peer.user].pop(peer, [])
        if not self._before_hello[peer.user]:
            del self._before_hello[peer.user]
        return held

    def _queue_for_spectators(self, duel: UUID, event: Event) -> None:
        if duel.int in self._spectators:
            self._for_spectators.add(event)
            self._serving_spectators = self._serving_spectators or asyncio.create_task(self._serve_spectators())

    async def _serve_spectators(self) -> None:
        try:
            while self._for_spectators:
                for event in self._for_spectators.take():
                    assert isinstance(event, GameChanged | DuelChanged | Reacted)
                    await self._tell_spectators(event)
        finally:
            self._serving_spectators = None

    async def _tell_spectators(self, event: GameChanged | DuelChanged | Reacted) -> None:
        assert event.duel is not None
        crowd = list(self._spectators.get(event.duel.int, ()))
        for start in range(0, len(crowd), SPECTATORS_AT_ONCE):
            began = time.perf_counter()
            for peer in crowd[start : start + SPECTATORS_AT_ONCE]:
                if (following := peer.following.get(event.duel)) is None:
                    continue
                if isinstance(event, GameChanged):
                    peer.tell_progress(following, event)
                elif isinstance(event, DuelChanged):
                    self._tell_duel(peer, event, event.public_frame)
                else:
                    peer.wire.push(event.frame)
                peer.wire.flush()  # now, so that it counts as work
            self._rest_owed += (time.perf_counter() - began) * REST_PER_SECOND_WORKED
            rest = self._rest_owed if self._rest_owed >= SHORTEST_REST_SECONDS else 0
            self._rest_owed -= rest
            await asyncio.sleep(rest)


def _remove(groups: dict[int, dict[Peer, _T]], key: UUID, peer: Peer) -> None:
    if group := groups.get(key.int):
        group.pop(peer, None)
        if not group:
            del groups[key.int]
