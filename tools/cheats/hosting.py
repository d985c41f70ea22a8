"""Storing a population's games through the server's own functions, on a clock that is moved by hand."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from uuid import UUID

import time_machine
from django.db import transaction

from accounts import addresses
from accounts.models import User
from duel2048.arenas import hosting
from duel2048.arenas.kinds import IN_ARENA
from duel2048.arenas.models import Arena, Standing
from duel2048.arenas.rules import Tally, merit_of
from duel2048.common import clock
from duel2048.duels import actions, locking, terms
from duel2048.duels.creating import Entrant
from duel2048.engine import game as engine
from duel2048.engine.board import DIRECTIONS, Direction, legal_slides
from duel2048.games import store
from duel2048.games.models import Game
from duel2048.games.state import state_of, with_input
from duel2048.lobby import entering
from duel2048.lobby.kinds import QUICK
from duel2048.moderation import flagging
from duel2048.play import daily, solo
from leaderboard import record
from tools.cheats.playing import Play
from tools.cheats.population import Account, Duel, Population, Solo

FIRST_DAY = datetime(2030, 1, 1, tzinfo=UTC)


class Host:
    def __init__(self, population: Population) -> None:
        self.population = population
        self.ids: dict[Account, UUID] = {}
        self.screening_seconds = 0.0  # of CPU
        self._arenas: dict[str, Arena] = {}

    def run(self) -> None:
        """Screens after every game and duel, as a server with time to spare does."""
        with time_machine.travel(FIRST_DAY, tick=False) as self._clock:
            for account in self.population.accounts:
                user = User.objects.create(username=account.name, guest=account.guest)
                addresses.note(user.id, account.address)
                self.ids[account] = user.id
            for event in self.population.events:
                if isinstance(event, Duel):
                    self._duel(event)
                    self._screen()
            self._clock.move_to(clock.now().replace(hour=0, minute=0, second=0) + timedelta(days=1))
            for event in self.population.events:
                if isinstance(event, Solo):
                    self._solo(event)
                    self._screen()

    def _screen(self) -> None:
        start = time.process_time()
        flagging.screen()
        self.screening_seconds += time.process_time() - start

    def _solo(self, event: Solo) -> None:
        """They start three minutes apart and overlap, so that all are of one day."""
        user_id, start = self.ids[event.account], clock.now()
        row = daily.start(user_id)[0] if event.daily else solo.start(user_id)
        self._store(row, event.play, start, padded=event.padded)
        self._clock.move_to(row.last_input_at or start)
        if row.finished_at:
            with transaction.atomic():
                record.solo_game(User.objects.get(id=user_id), row, first_win=False, now=row.finished_at)
        solo.end(row.id, user_id)
        self._clock.move_to(start + timedelta(minutes=3))

    def _duel(self, event: Duel) -> None:
        users = [User.objects.get(id=self.ids[account]) for account in event.accounts]
        arena = self._arena(event.arena, users[0]) if event.arena else None
        first, second = (Entrant(user, entry_id=self._standing(arena, user).id if arena else None) for user in users)
        with transaction.atomic():
            kind, contest_id = (IN_ARENA, arena.id) if arena else (QUICK, None)
            [seated] = entering.enter([(first, second)], kind, terms.choose(), clock.now(), contest_id=contest_id)
        for user in users:
            seated = actions.get_ready(seated.duel.id, user.id)
        duel = seated.duel
        assert duel.starts_at
        assert duel.seconds
        for seat, play in zip(seated.seats, event.plays, strict=True):
            self._store(seat.game, play, duel.starts_at)
        self._clock.move_to(duel.starts_at + timedelta(seconds=event.resigned_after or duel.seconds))
        actions.resign(duel.id, users[1].id) if event.resigned_after else locking.settle(duel.id)
        self._clock.shift(timedelta(seconds=1))

    def _arena(self, name: str, host: User) -> Arena:
        if name not in self._arenas:
            plan = hosting.Plan(minutes=60)
            self._arenas[name] = hosting.create(host.id, name, plan, terms.choose(), listed=False, bots=False)
        return self._arenas[name]

    def _standing(self, arena: Arena, user: User) -> Standing:
        number = arena.standings.count()
        new = {"entered_at": clock.now(), "number": number, "merit": merit_of(Tally(), number)}
        return Standing.objects.get_or_create(arena=arena, user=user, defaults=new)[0]

    def _store(self, row: Game, play: Play, start: datetime, *, padded: bool = False) -> None:
        row.seed, row.board = play.seed, engine.new_game(play.seed).board
        row.save(update_fields=["seed"])
        state = state_of(row)
        for direction, ms in zip(play.slides, play.times_ms, strict=False):
            for action in _with_blocked(state.game, direction) if padded else [direction]:
                state = with_input(state, engine.play(state.game, action)[0], action, clock.to_ms(start) + ms)
        with transaction.atomic():
            store.save(row, state)


def _with_blocked(game: engine.Game, direction: Direction) -> Iterator[Direction]:
    yield from (way for way in DIRECTIONS if way not in legal_slides(game.board))
    yield direction
