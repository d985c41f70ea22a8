"""What the stack holds after a run: duels straight from Postgres, and what is made of them from the API."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

import httpx
import psycopg

from duel2048.client import Client, LeaderboardRow, Profile, Standing
from duel2048.engine.modes import CLASSIC, MODES
from duel2048.engine.rules import Rules
from tools.chaos.diary import Result


class Board(NamedTuple):
    name: str
    period: Literal["all", "week", "day"] = "all"
    mode: str | None = None


BOARDS = (
    Board("rating"),
    Board("duel-score", "week", CLASSIC),
    Board("duel-score", "day", CLASSIC),
    *(Board("duel-score", "all", mode) for mode in MODES),
)

# Rows show only the last ending, and a time that the server chose. These triggers see each write as it happens.
# An input is late if its transaction began after the deadline: one that holds the game's lock by then is in time.
# The house's count by when they fell due, until the duel has ended.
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
            WHERE id = NEW.duel_id AND (OLD.revealed OR ends_at <= transaction_timestamp()
                AND NOT (SELECT automatic FROM duels_seat WHERE game_id = NEW.id));
        RETURN NULL;
    END $$;
    CREATE TRIGGER chaos_input AFTER UPDATE ON games_game FOR EACH ROW
        WHEN (OLD.seq <> NEW.seq) EXECUTE FUNCTION chaos_see_input();
"""
_SEATS = """
    SELECT duel_id::text, user_id::text, game_id::text, rating_change,
        (SELECT score FROM games_game WHERE id = game_id),
        (SELECT nullif(house, '') FROM accounts_user WHERE id = user_id), recording_id::text,
        (SELECT moves FROM games_game WHERE id = game_id), ready_until IS NOT NULL, aborted
    FROM duels_seat ORDER BY side
"""
_DUELS = """
    SELECT id::text, kind, rated, status, nullif(reason, ''), winner_id::text,
        created_at, ready_by, starts_at, ends_at, finished_at,
        nullif(mode, ''), size, goal, seconds, contest_id::text, next_id::text, played, interrupted
    FROM duels_duel ORDER BY finished_at
"""
_ARENAS = """
    SELECT id::text, listed, status,
        array(SELECT user_id::text FROM arenas_standing WHERE arena_id = arenas_arena.id ORDER BY number)
    FROM arenas_arena
"""


class StoredSeat(NamedTuple):
    user: str
    game: str
    rating_change: int | None
    score: int
    house: str | None  # its level, if the server plays it
    ghost_of: str | None
    moves: int
    ready: bool
    aborted: bool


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
    mode: str | None
    size: int
    goal: int
    seconds: int
    arena: str | None
    next: str | None
    played: bool | None
    interrupted: bool

    @property
    def players(self) -> list[StoredSeat]:
        return [seat for seat in self.seats if not seat.house]

    @property
    def rules(self) -> Rules:
        return Rules(self.size, self.goal, self.seconds)

    @property
    def result(self) -> Result:
        scores, changes = zip(*((seat.score, seat.rating_change) for seat in self.seats), strict=True)
        return Result(self.status, self.reason, self.winner, scores, changes)


class StoredArena(NamedTuple):
    standings: list[Standing]
    id: str
    listed: bool
    status: str
    entered: list[str]  # users, the first first


@dataclass
class Ledger:
    duels: list[StoredDuel]  # in the order that they ended
    endings: Counter[str]  # by duel
    late_writes: Counter[str]  # by game
    replays: dict[str, Any]  # by game: whatever the API answered
    profiles: dict[str, Profile]  # by user
    boards: dict[Board, list[LeaderboardRow]]
    held: set[str]  # users. These players use engines and look seeds up, so screening rightly holds some
    arenas: list[StoredArena]
    read_at: datetime


def watch(database_url: str) -> None:
    with psycopg.connect(database_url) as database:
        database.execute(_WATCH)


async def read(database_url: str, url: str, usernames: list[str]) -> Ledger:
    duels, arena_rows, sightings = await asyncio.to_thread(_read_database, database_url)
    async with Client(url) as client:
        profiles = [await client.user(username) for username in usernames]
        held = await asyncio.to_thread(_read_held, database_url)
        while True:  # again, if someone was held while the boards were read
            read_at, held_before = datetime.now(UTC), held
            boards = {
                board: [row async for row in client.leaderboard(board.name, period=board.period, mode=board.mode)]
                for board in BOARDS
            }
            if (held := await asyncio.to_thread(_read_held, database_url)) == held_before:
                break
        arenas = [StoredArena([each async for each in client.standings(row[0])], *row) for row in arena_rows]
    return Ledger(
        duels=duels,
        endings=Counter(key for what, key in sightings if what == "ending"),
        late_writes=Counter(key for what, key in sightings if what == "late"),
        replays=await _read_replays(url, [seat.game for duel in duels for seat in duel.seats]),
        profiles={profile.id: profile for profile in profiles},
        boards=boards,
        held=held,
        arenas=arenas,
        read_at=read_at,
    )


def _read_database(database_url: str) -> tuple[list[StoredDuel], list[Any], list[tuple[str, str]]]:
    with psycopg.connect(database_url) as database:
        database.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        seats: dict[str, list[StoredSeat]] = {}
        for duel, *seat in database.execute(_SEATS):
            seats.setdefault(duel, []).append(StoredSeat(*seat))
        duels = [StoredDuel(seats[row[0]], *row) for row in database.execute(_DUELS)]
        arenas = database.execute(_ARENAS).fetchall()
        return duels, arenas, database.execute("SELECT what, id::text FROM chaos_sighting").fetchall()


def _read_held(database_url: str) -> set[str]:
    with psycopg.connect(database_url) as database:
        return {user for (user,) in database.execute("SELECT player_id::text FROM moderation_case WHERE holding")}


async def _read_replays(url: str, games: list[str]) -> dict[str, Any]:
    async with httpx.AsyncClient(base_url=f"{url}/api/v1", timeout=60, trust_env=False) as http:
        return {game: await _read_replay(http, game) for game in games}


async def _read_replay(http: httpx.AsyncClient, game: str) -> Any:
    """Hundreds in a row are more than one client's share of the server."""
    while (reply := await http.get(f"/games/{game}/replay")).status_code == httpx.codes.TOO_MANY_REQUESTS:  # noqa: ASYNC110
        await asyncio.sleep(int(reply.headers["Retry-After"]))
    return reply.json()
