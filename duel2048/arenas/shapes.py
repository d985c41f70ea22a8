"""An arena and a standing, as the API shows them."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias, cast
from uuid import UUID

from msgspec import Struct

from accounts.shapes import UserShape, show_user
from duel2048.arenas import reading
from duel2048.arenas.models import Arena
from duel2048.common import links
from duel2048.common.about import about
from duel2048.common.clock import ServerTime, Timestamp, stamp
from duel2048.duels.shapes import Mode, Nickname
from duel2048.duels.terms import terms_of
from duel2048.games.rules import RulesShape, show_rules

Status: TypeAlias = Literal["scheduled", "running", "finished", "cancelled"]
State: TypeAlias = Literal["waiting", "playing", "away"]


class StandingShape(Struct):
    """How one player stands in an arena."""

    rank: Annotated[int, about("From 1, with no ties: by `points`, then by `score`, then by who entered first.")]
    user: Annotated[UserShape, about("The player.")]
    nickname: Nickname
    points: Annotated[
        int,
        about(
            "2 for a win and 1 for a draw, doubled on a `streak`, but none for a draw after a draw. "
            "1 for the first walkover against each opponent."
        ),
    ]
    score: Annotated[int, about("The sum of the scores of their duels.")]
    wins: Annotated[int, about("Duels won.")]
    draws: Annotated[int, about("Duels drawn.")]
    losses: Annotated[int, about("Duels lost.")]
    walkovers: Annotated[int, about("Duels that were not `played`, although they did their part.")]
    streak: Annotated[bool, about("Whether they won their last two duels, not counting walkovers.")]
    state: Annotated[State, about("What they are doing now. Between two duels it is `away`, until they join again.")]
    last_duel_at: Annotated[
        Timestamp | None, about("When their last duel ended. Null if they had none, or are in its `aborted_by`.")
    ]


class ArenaShape(Struct):
    """A queue with a scoreboard and a closing time."""

    id: Annotated[UUID, about("The arena's id. Whoever has it can enter.")]
    url: Annotated[str, about("A link for a person to open in a browser.")]
    name: Annotated[str, about("Plain text, chosen by the host.")]
    host: Annotated[UserShape, about("Who made it.")]
    mode: Mode
    rules: Annotated[RulesShape, about("What its duels are played by.")]
    listed: Annotated[bool, about("Whether it is in the public list, and its duels in the feeds.")]
    bots: Annotated[bool, about("Whether it is for bots. An arena is for bots or for people, never both.")]
    status: Annotated[Status, about("It goes from `scheduled` to `running` to `finished`, unless it is `cancelled`.")]
    version: Annotated[int, about("Rises with every change to it or its standings. Of two copies, keep the higher.")]
    starts_at: Annotated[Timestamp, about("When pairing starts.")]
    ends_at: Annotated[Timestamp, about("When pairing stops. Duels under way then still count.")]
    server_time: ServerTime
    players: Annotated[int, about("How many rows its standings have.")]
    me: Annotated[StandingShape | None, about("The reader's own standing, or null if they have none.")]


def show_arena(arena: Arena, reader: UUID | None, now: datetime) -> ArenaShape:
    me = reading.row_of(arena, reader, now)
    return ArenaShape(
        id=arena.id,
        url=links.link_to(f"/a/{arena.id}"),
        name=arena.name,
        host=show_user(arena.host),
        mode=arena.mode or None,
        rules=show_rules(terms_of(arena).rules),
        listed=arena.listed and not arena.host.is_banned(now),
        bots=arena.bots,
        status=cast(Status, arena.status_at(now)),
        version=arena.version,
        starts_at=stamp(arena.starts_at),
        ends_at=stamp(arena.ends_at),
        server_time=stamp(now),
        players=reading.shown(arena).count(),
        me=show_standing(me) if me else None,
    )


def show_standing(row: reading.Row) -> StandingShape:
    standing, tally = row.standing, row.standing.tally
    return StandingShape(
        rank=row.rank,
        user=show_user(standing.user),
        nickname=standing.nickname or None,
        points=tally.points,
        score=tally.score,
        wins=tally.wins,
        draws=tally.draws,
        losses=tally.losses,
        walkovers=tally.walkovers,
        streak=tally.streak,
        state=cast(State, row.state),
        last_duel_at=stamp(standing.last_duel_at),
    )
