"""Fills the tables with SQL, since a million games would take hours to play."""

from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from accounts.models import User
from duel2048.common import clock
from duel2048.duels.models import Duel, Seat
from duel2048.games.models import Game
from duel2048.moderation.models import Act, Case
from leaderboard import ranks
from leaderboard.ladders import Board, Ladder, Period
from leaderboard.models import Entry, RankBlock, Shift

LADDER = Ladder(Board.SCORE, Period.ALL, None, bots=False).number


_ID = "lpad(to_hex(n), 32, '0')::uuid"
_AT = "timestamptz '2025-01-01Z' + n * interval '1 second'"
_MICROSECONDS = "(1735689600 + n)::bigint * 1000000"
# In no order, crowded at the low end, and with many ties, as real scores are.
_SCORE = "(4 + 4 * floor(20000 * ((hashint4(n) & 65535) / 65536.0::float8) ^ 4))::int"
_KEY = f"int4send((2147483648 - {_SCORE})::int) || int8send({_MICROSECONDS}) || uuid_send({_ID})"


def add_players(first: int, last: int) -> None:
    """Players `p<first>` to `p<last>`, each with a row on the all-time score board."""
    _fill(User, first, last, id=_ID, username="'p' || n", created_at=_AT)
    _fill(Entry, first, last, ladder=str(LADDER), key=_KEY, player=_ID, value=_SCORE, game_id=_ID, achieved_at=_AT)
    # As one great block, which the server's own code then cuts up.
    for model in (RankBlock, Shift):
        model.objects.filter(ladder=LADDER).delete()
    RankBlock.objects.create(ladder=LADDER, first_key=b"", size=Entry.objects.filter(ladder=LADDER).count())
    ranks.fold_ladder(LADDER)


def add_history(count: int, moderator: User) -> None:
    """That many games, duels, cases and acts. Each duel has only one seat, which is enough for a list."""
    blank = "decode(repeat('00', 32), 'hex')"
    _fill(Game, 1, count, id=_ID, player=_ID, seed=blank, created_at=_AT, finished_at=_AT, next_tile="2")
    _fill(Duel, 1, count, id=_ID, kind="'quick'", status="'finished'", created_at=_AT, ready_by=_AT, finished_at=_AT)
    _fill(Seat, 1, count, duel=_ID, side="0", user=_ID, game=_ID, created_at=_AT, closed_at=_AT)
    _fill(Case, 1, count, id=_ID, kind="'report'", player=_ID, game=_ID, created_at=_AT, closed="mod(n, 2) = 0")
    _fill(Act, 1, count, at=_AT, author=f"'{moderator.id}'", kind="'hide'", player=_ID, target=_ID)


@transaction.atomic
def _fill(model: type[Model], first: int, last: int, **given: str) -> None:
    """`given` are expressions in `n`. Other columns take the model's defaults."""
    started = clock.now()
    fields: list[Any] = list(model._meta.concrete_fields)
    fields = [f for f in fields if f.name in given or not (f.null or f.auto_created or f.has_db_default())]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(given.get(field.name, "%s") for field in fields)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # skips the checks of foreign keys
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {values} FROM generate_series({first}, {last}) AS n",
            [field.get_default() for field in fields if field.name not in given],
        )
        cursor.execute(f"ANALYZE {table}")
    print(f"{table}: {last:,} rows ({(clock.now() - started).total_seconds():.0f} s)", flush=True)
