"""The crowd: registered accounts that go from duel to duel."""

import random
import secrets
from contextlib import suppress

from duel2048.client import Duel, LiveDuel
from duel2048.client.errors import ClientError, GameOver, HostBusy
from tools.chaos.club import PATIENCE_SECONDS, Club
from tools.chaos.diary import Diary, DiaryClient
from tools.chaos.styles import slides_for
from tools.chaos.ways import Ways

REMATCH_CHANCE = 0.2
RESIGNING_CHANCE = 0.08
REST_CHANCE = 0.15


class Player:
    def __init__(self, club: Club, number: int) -> None:
        self.diary = Diary(f"player-{number}")
        self.client = DiaryClient(club.url, self.diary, PATIENCE_SECONDS)
        self._club = club
        self._ways = Ways(club, self.client, self.diary, number)
        self._joined: set[str] = set()

    async def sign_up(self) -> None:
        self.diary.user = (await self.client.register(self.diary.username, secrets.token_urlsafe())).id

    async def keep_duelling(self) -> None:
        """Until the club has closed, and this player's last duel is over."""
        while True:
            async with self._club.noting_trouble(self.diary.username):
                if not (duel := await self._ways.find_duel()):
                    return
                while duel:
                    duel = await self._play(duel)

    async def look_up_missed_duels(self) -> None:
        """`hello` tells of the latest ended duel alone. Two can be called off while a player is cut off."""
        async for duel in self.client.duels(mode="all"):
            if duel.status == "aborted" and duel.id not in self._joined | self.diary.results.keys():
                self.diary.note_duel(duel)
                self.diary.looked_up += 1

    async def _play(self, duel: Duel) -> Duel | None:
        """Gives the rematch, if there is one."""
        async with self.client.join(duel.id) as live:
            self._joined.add(duel.id)
            await live.ready()
            with suppress(GameOver):
                await self._move(live)
            if not await live.until(lambda: live.duel.over, seconds=self._seconds_to_give(live)):
                await self._resign(live)
            self.diary.note_duel(live.duel)
            if live.duel.status == "finished":
                self._club.kinds_played.add(duel.kind)
                self._club.recordings += [(side.game, duel.rules.size) for side in live.duel.players if side.seq]
            if self._club.open and random.Random(f"again {duel.id}").random() < REMATCH_CHANCE:
                return await live.rematch(seconds=2)
        return None

    async def _move(self, live: LiveDuel) -> None:
        by_rest, game = random.random() < REST_CHANCE, live.game
        resign_at = random.randint(1, 30) if random.random() < RESIGNING_CHANCE else None
        async for slides in slides_for(live, self._club.database_url):
            if not live.playing or self._seconds_to_give(live) == 0:
                return
            if resign_at and live.game.seq >= resign_at:
                await self._resign(live)
            elif by_rest:
                game = await self.client.play(game, *slides)
            else:
                await live.move(*slides)

    def _seconds_to_give(self, live: LiveDuel) -> float | None:
        """How much longer it stays in a duel that outlasts a classic one."""
        beyond = (live.duel.rules.seconds or 0) - self._club.duel_seconds
        return max(0, (live.seconds_left or 0) - beyond) if beyond > 0 else None

    async def _resign(self, live: LiveDuel) -> None:
        self.diary.resigned.add(live.duel.id)
        await live.resign()


async def meet_once_more(host: Player, guest: Player) -> None:
    """Both must be free to enter a new duel. They leave it at once."""
    try:
        duel = await guest.client.accept_invite((await host.client.create_invite()).code)
        await guest.client.resign(duel.id)
    except ClientError as error:
        stuck = host if isinstance(error, HostBusy) else guest
        stuck.diary.lockout = f"{type(error).__name__}: {error}"
