"""The crowd: registered accounts that go from duel to duel by queue, invite and rematch."""

import asyncio
import random
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from duel2048.client import Duel, LiveDuel
from duel2048.client.errors import (
    ClientError,
    GameOver,
    HostBusy,
    InviteClosed,
    OwnInvite,
    PlayerBusy,
    Unavailable,
    Unreachable,
)
from duel2048.client.events import DuelChanged, Event
from tools.chaos.diary import Diary, DiaryClient
from tools.chaos.styles import slides_for

WAIT_SECONDS = 120
INVITING_CHANCE = 0.1
REMATCH_CHANCE = 0.3
RESIGNING_CHANCE = 0.08
REST_CHANCE = 0.15


@dataclass
class Club:
    """What the players share."""

    url: str
    database_url: str
    open: bool = True
    invites: list[str] = field(default_factory=list)  # codes that anyone may try


class Player:
    def __init__(self, club: Club, username: str) -> None:
        self.diary = Diary(username)
        self.client = DiaryClient(club.url, self.diary, WAIT_SECONDS)
        self._club = club
        self._invite: str | None = None
        self._joined: set[str] = set()

    async def sign_up(self) -> None:
        self.diary.user = (await self.client.register(self.diary.username, secrets.token_urlsafe())).id

    async def keep_duelling(self) -> None:
        """Until the club has closed, and this player's last duel is over."""
        while True:
            try:
                if not (duel := await self._find_duel()):
                    return
                while duel:
                    duel = await self._play(duel)
            except ClientError as error:
                self.diary.troubles.append(f"{type(error).__name__}: {error}")
                await asyncio.sleep(0.5)

    async def look_up_missed_duels(self) -> None:
        """`hello` tells of the latest ended duel alone. Two can be called off while a player is cut off."""
        async for duel in self.client.duels():
            if duel.status == "aborted" and duel.id not in self._joined | self.diary.results.keys():
                self.diary.note_duel(duel)
                self.diary.looked_up += 1

    async def _find_duel(self) -> Duel | None:
        seated = asyncio.Event()

        def hear(event: Event) -> None:
            if isinstance(event, DuelChanged) and not event.duel.over:
                seated.set()

        async with self.client.connect() as connection:
            connection.listeners.append(hear)
            await self._try_invites()
            while self._club.open:
                if duel := (await self.client.enter_queue()).duel:
                    return duel
                with suppress(TimeoutError):
                    await asyncio.wait_for(seated.wait(), 1)
                seated.clear()
            await self._close_invite()
            return await self.client.leave_queue()

    async def _try_invites(self) -> None:
        """A host queues as well, so that two ways into a duel race for the same account."""
        if self._club.open and self._club.invites:
            with suppress(HostBusy, PlayerBusy, InviteClosed, OwnInvite):
                await self.client.accept_invite(self._club.invites.pop())
        elif self._club.open and random.random() < INVITING_CHANCE:
            await self._close_invite()
            with suppress(Unavailable, Unreachable):  # the client never repeats this call
                self._invite = (await self.client.create_invite()).code
                self._club.invites.append(self._invite)
                await asyncio.sleep(random.random())

    async def _close_invite(self) -> None:
        if self._invite:
            with suppress(InviteClosed):
                await self.client.close_invite(self._invite)
            self._invite = None

    async def _play(self, duel: Duel) -> Duel | None:
        """Gives the rematch, if there is one."""
        async with self.client.join(duel.id) as live:
            self._joined.add(duel.id)
            await live.ready()
            with suppress(GameOver):
                await self._move(live)
            self.diary.note_duel(await live.result())
            if self._club.open and random.Random(f"again {duel.id}").random() < REMATCH_CHANCE:
                return await live.rematch(seconds=2)
        return None

    async def _move(self, live: LiveDuel) -> None:
        by_rest, game = random.random() < REST_CHANCE, live.game
        resign_at = random.randint(1, 30) if random.random() < RESIGNING_CHANCE else None
        async for slides in slides_for(live, self._club.database_url):
            if not live.playing:
                return
            if resign_at and live.game.seq >= resign_at:
                self.diary.resigned.add(live.duel.id)
                await live.resign()
            elif by_rest:
                game = await self.client.play(game, *slides)
            else:
                await live.move(*slides)


async def meet_once_more(host: Player, guest: Player) -> None:
    """Both must be free to enter a new duel. They leave it at once."""
    try:
        duel = await guest.client.accept_invite((await host.client.create_invite()).code)
        await guest.client.resign(duel.id)
    except ClientError as error:
        stuck = host if isinstance(error, HostBusy) else guest
        stuck.diary.lockout = f"{type(error).__name__}: {error}"
