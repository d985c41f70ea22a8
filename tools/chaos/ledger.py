"""What the stack holds after a run: duels straight from Postgres; replays, profiles and boards from the API."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

import httpx
import psycopg

from duel2048.client import Client, LeaderboardRow, Profile
from tools.chaos.diary import Result

Period = Literal["all", "week", "day"]
BOARDS: tuple[tuple[str, Period], ...] = (
    ("rating", "all"), ("duel-score", "all"), ("duel-score", "week"), ("duel-score", "day"),
)  # fmt: skip

# Rows show only the last ending, and a time that the server chose. These triggers see each write as it happens.
# An input is late if its transaction began after the deadline: one that holds the game's lock by then is in time.
_WATCH = """
    CREATE TABLE chaos_sighting (what text, id uuid);
    CREATE FUNCTION chaos_see_ending() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO chaos_sighting VALUES ('ending', NEW.id);
        RETURN NULL;
    END $$;
    CREATE TRIGGER chaos_ending AFTER UPDATE ON duels_duel FOR EACH ROW
        WHEN ((OLD.finished_at, OLD.reason, OLD.winner_id)
            IS DISTINCT FROM (NEW.finished_at, NEW.reason, NEW.winner_id))
        EXECUTE FUNCTION chaos_see_ending();
    CREATE FUNCTION chaos_see_input() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO chaos_sighting SELECT 'late', NEW.id FROM duels_duel
            WHERE id = NEW.duel_id AND (OLD.revealed OR ends_at <= transaction_timestamp());
        RETURN NULL;
    END $$;
    CREATE TRIGGER chaos_input AFTER UPDATE ON games_game FOR EACH ROW
        WHEN (OLD.seq <> NEW.seq) EXECUTE FUNCTION chaos_see_input();
"""
_SEATS = """
    SELECT duel_id::text, user_id::text, game_id::text, rating_change,
        (SELECT score FROM games_game WHERE id = game_id)
    FROM duels_seat ORDER BY side
"""
_DUELS = """
    SELECT id::text, kind, rated, status, nullif(reason, ''), winner_id::text,
        created_at, ready_by, starts_at, ends_at, finished_at
    FROM duels_duel ORDER BY finished_at
"""


class StoredSeat(NamedTuple):
    user: str
    game: str
    rating_change: int | None
    score: int


class StoredDuel(NamedTuple):
    seats: list[StoredSeat]
    id: str
    kind: str
    rated: bool
    status: str
    reason: str | None
    winner: str | None
    created_at: datetime
    ready_by: datetime
    starts_at: datetime | None
    ends_at: datetime | None
    finished_at: datetime | None

    @property
    def result(self) -> Result:
        scores, changes = zip(*((seat.score, seat.rating_change) for seat in self.seats), strict=True)
        return Result(self.status, self.reason, self.winner, scores, changes)


@dataclass
class Ledger:
    duels: list[StoredDuel]  # in the order that they ended
    endings: Counter[str]  # by duel
    late_writes: Counter[str]  # by game
    replays: dict[str, Any]  # by game: whatever the API answered
    profiles: dict[str, Profile]  # by user
    boards: dict[tuple[str, Period], list[LeaderboardRow]]
    read_at: datetime


def watch(database_url: str) -> None:
    with psycopg.connect(database_url) as database:
        database.execute(_WATCH)


async def read(database_url: str, url: str, usernames: list[str]) -> Ledger:
    duels, sightings = await asyncio.to_thread(_read_database, database_url)
    async with Client(url) as client:
        profiles = [await client.user(username) for username in usernames]
        read_at = datetime.now(UTC)
        boards = {key: [row async for row in client.leaderboard(key[0], period=key[1])] for key in BOARDS}
    return Ledger(
        duels=duels,
        endings=Counter(key for what, key in sightings if what == "ending"),
        late_writes=Counter(key for what, key in sightings if what == "late"),
        replays=await _read_replays(url, [seat.game for duel in duels for seat in duel.seats]),
        profiles={profile.id: profile for profile in profiles},
        boards=boards,
        read_at=read_at,
    )


def _read_database(database_url: str) -> tuple[list[StoredDuel], list[tuple[str, str]]]:
    with psycopg.connect(database_url) as database:
        database.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        seats: dict[str, list[StoredSeat]] = {}
        for duel, *seat in database.execute(_SEATS):
            seats.setdefault(duel, []).append(StoredSeat(*seat))
        duels = [StoredDuel(seats[row[0]], *row) for row in database.execute(_DUELS)]
        return duels, database.execute("SELECT what, id::text FROM chaos_sighting").fetchall()


async def _read_replays(url: str, games: list[str]) -> dict[str, Any]:
    async with httpx.AsyncClient(base_url=f"{url}/api/v1", timeout=60, trust_env=False) as http:
        return {game: (await http.get(f"/games/{game}/replay")).json() for game in games}
