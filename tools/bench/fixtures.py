"""Accounts, duels, games and tickets, made in bulk straight in the database. None of it is timed.

With `--before` this runs on an earlier commit's models, so it uses only what the first release had.
"""

import random
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cache
from itertools import cycle
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction

from accounts.models import STARTING_RATING, Token, User
from accounts.tokens import digest_of
from duel2048.common import clock
from duel2048.duels import terms
from duel2048.duels.models import Duel, Seat
from duel2048.games import log, store
from duel2048.games.models import Game
from duel2048.lobby.models import Ticket
from tools.bench.scripts import scripts
from tools.bench.tracks import Track

PASSWORD = secrets.token_hex(12)
FAR_OFF = timedelta(days=1)
BATCH = 1000
GAMES_PER_ACCOUNT = 100

_ratings = random.Random(0)


class Account(NamedTuple):
    user: User
    token: str


class Place(NamedTuple):
    """An account's side of a duel."""

    account: Account
    own: Track
    rival: Track


def make_accounts(count: int) -> list[Account]:
    """Registered, so that their duels are rated."""
    users = make_users(count)
    accounts = [Account(user, secrets.token_hex(32)) for user in users]
    Token.objects.bulk_create([Token(user=user, digest=digest_of(token)) for user, token in accounts], BATCH)
    return accounts


@transaction.atomic
def start_duels(players: int) -> list[Place]:
    """Active quick duels on seeds that have scripts, with clocks that do not run out until `set_clocks`."""
    accounts, now = make_accounts(players + players % 2), clock.now()
    end, rules = now + FAR_OFF, terms.choose().rules
    duels, seats, places = [], [], []
    for pair, script in zip(zip(accounts[::2], accounts[1::2], strict=True), cycle(scripts()), strict=False):
        duel = Duel(kind="quick", rated=True, status=Duel.Status.ACTIVE, created_at=now, ready_by=now)
        duel.starts_at, duel.ends_at, duel.due_at = now, end, end
        duel.seconds = rules.seconds
        duels.append(duel)
        tracks = []
        for side, (user, _) in enumerate(pair):
            game = store.new_row(user, script.seed, now, duel.id, rules)
            game.starts_at, game.ends_at = now, end
            seats.append(Seat(duel=duel, side=side, user=user, game=game, created_at=now, ready_until=now))
            tracks.append(Track(str(game.id), str(duel.id), script.slides))
        places += [Place(pair[side], tracks[side], tracks[1 - side]) for side in (0, 1)]
    Duel.objects.bulk_create(duels, BATCH)
    Game.objects.bulk_create([seat.game for seat in seats], BATCH)
    Seat.objects.bulk_create(seats, BATCH)
    return places


@transaction.atomic
def set_clocks(ends: Mapping[str, datetime]) -> None:
    """By duel. Call it before the first move, since the server then caches a game's deadline."""
    for duel_id, at in ends.items():
        Duel.objects.filter(id=duel_id).update(ends_at=at, due_at=at)
        Game.objects.filter(seat__duel_id=duel_id).update(ends_at=at)


def store_games(count: int) -> None:
    """Finished solo games of 100 inputs each, copied from one row."""
    owners, now = make_users(count // GAMES_PER_ACCOUNT + 1), clock.now()
    model = store.new_row(owners[0], store.new_seed(), now)
    model.seq, model.tail = 100, b"".join(log.pack("left", 200 * number) for number in range(100))
    model.status, model.finished_at, model.revealed = Game.Status.FINISHED, now, True
    model.save()
    if connection.vendor == "postgresql":
        owner_ids: list[UUID] | bytes = [owner.id for owner in owners]
        changed = {
            "id": "gen_random_uuid()",
            "player_id": f"(%(owners)s::uuid[])[n / {GAMES_PER_ACCOUNT} + 1]",
            "created_at": "created_at - n * interval '1 second'",
        }
    else:
        owner_ids = "".join(owner.id.hex for owner in owners).encode()
        changed = {
            "id": "lower(hex(randomblob(16)))",
            "player_id": f"CAST(substr(%(owners)s, n / {GAMES_PER_ACCOUNT} * 32 + 1, 32) AS text)",
            "created_at": "datetime(created_at, -n || ' seconds')",
        }
    columns = {field.column: field.column for field in Game._meta.concrete_fields} | changed
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH RECURSIVE copy(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copy WHERE n < %(count)s)"
            f" INSERT INTO {Game._meta.db_table} ({', '.join(map(str, columns))})"
            f" SELECT {', '.join(map(str, columns.values()))} FROM {Game._meta.db_table}, copy WHERE id = %(model)s",
            {"owners": owner_ids, "count": count, "model": model.id.hex},
        )


def fill_queue(length: int) -> None:
    """Add tickets, which do not lapse, until that many players are waiting."""
    now = clock.now()
    tickets = [
        Ticket(user=user, bot=False, rating=user.rating, queued_at=now, expires_at=now + FAR_OFF)
        for user in make_users(length - Ticket.objects.count())
    ]
    Ticket.objects.bulk_create(tickets, BATCH)


def settle_database() -> None:
    """Do now the housekeeping that a bulk load would bring on in the timed part."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")


def make_users(count: int) -> list[User]:
    users = [
        User(
            username=f"bench-{secrets.token_hex(8)}",
            password=_password_hash(),
            rating=round(_ratings.gauss(STARTING_RATING, 150)),
        )
        for _ in range(count)
    ]
    return User.objects.bulk_create(users, BATCH)


@cache
def _password_hash() -> str:
    return make_password(PASSWORD)
