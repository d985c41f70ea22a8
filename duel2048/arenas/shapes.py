"""An arena and a standing, as the API shows them."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import Annotated, Literal, TypeAlias, cast
from uuid import UUID

from msgspec import Struct

from accounts.shapes import UserShape, show_user
from duel2048.arenas import reading
from duel2048.arenas.models import Arena, Pairing
from duel2048.arenas.verdicts import Outcome
from duel2048.common import links
from duel2048.common.about import about
from duel2048.common.clock import ServerTime, Timestamp, stamp
from duel2048.duels.shapes import Mode, Nickname
from duel2048.duels.terms import terms_of
from duel2048.games.rules import RulesShape, show_rules

Status: TypeAlias = Literal["scheduled", "running", "finished", "cancelled"]
State: TypeAlias = Literal["waiting", "playing", "away"]
FormatName: TypeAlias = Literal["arena", "round_robin", "swiss", "knockout"]
Entry: TypeAlias = Literal["open", "closed"]


class NextShape(Struct):
    """What comes next for a player, in a format that has rounds."""

    step: Annotated[reading.Step, about("What it is.")]
    opponent: Annotated[UserShape | None, about("Whom they `meet`, or else null.")]
    nickname: Annotated[str | None, about("That opponent's nickname, or null.")]
    deadline: Annotated[
        Timestamp | None, about("When whichever of the two has no ticket gives a walkover. Null once they have a duel.")
    ]


class StandingShape(Struct):
    """How one player stands in an arena."""

    rank: Annotated[
        int,
        about(
            "From 1, with no ties: by `points`, `tiebreak`, `score` and who entered first. "
            "In a knockout, whoever has gone further comes first."
        ),
    ]
    user: Annotated[UserShape, about("The player.")]
    nickname: Nickname
    points: Annotated[
        int,
        about(
            "2 for a win and 1 for a draw, doubled on a `streak`, but none for a draw after a draw. "
            "1 for the first walkover against each opponent. "
            "In rounds, 2 for a win, a walkover or a bye, and 1 for each draw."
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
    seed: Annotated[
        int | None, about("In rounds, from 1 for the highest rated at the start. Else, and until then, null.")
    ]
    byes: Annotated[int, about("Rounds in which they had no opponent.")]
    tiebreak: Annotated[
        int | None, about("What their format breaks ties by, as of the last round's end. Null with no rounds.")
    ]
    next: Annotated[NextShape | None, about("What comes next for them. Null with no rounds, and once it is over.")]


class ArenaShape(Struct):
    """A contest in one link: a queue with a scoreboard and a closing time, or a tournament in rounds."""

    id: Annotated[UUID, about("The arena's id. Whoever has it can enter.")]
    url: Annotated[str, about("A link for a person to open in a browser.")]
    code: Annotated[str, about("Eight characters that are easy to type. Whoever has them can enter.")]
    short_url: Annotated[str, about("A short link, made of the code, that leads to `url`.")]
    name: Annotated[str, about("Plain text, chosen by the host.")]
    host: Annotated[UserShape, about("Who made it.")]
    format: Annotated[FormatName, about("How it pairs its players.")]
    round: Annotated[int, about("The latest round to have begun. It is 0 before the start, and with no rounds.")]
    rounds: Annotated[
        int | None, about("How many it has: before the start, for those who have entered so far. Null for `arena`.")
    ]
    entry: Annotated[Entry, about("Whether a new player can enter now.")]
    host_starts: Annotated[bool, about("Whether it waits for its host to start it.")]
    mode: Mode
    rules: Annotated[RulesShape, about("What its duels are played by.")]
    listed: Annotated[bool, about("Whether it is in the public list, and its duels in the feeds.")]
    bots: Annotated[bool, about("Whether it is for bots. An arena is for bots or for people, never both.")]
    status: Annotated[Status, about("It goes from `scheduled` to `running` to `finished`, unless it is `cancelled`.")]
    version: Annotated[int, about("Rises with every change to it or its standings. Of two copies, keep the higher.")]
    starts_at: Annotated[
        Timestamp, about("When pairing starts. With `host_starts`, when it is cancelled unless they have.")
    ]
    ends_at: Annotated[
        Timestamp,
        about("When pairing stops. Duels under way then still count. In rounds it is only a limit, until it is over."),
    ]
    server_time: ServerTime
    players: Annotated[int, about("How many rows its standings have.")]
    me: Annotated[StandingShape | None, about("The reader's own standing, or null if they have none.")]


class PairingShape(Struct):
    """Two players who meet in a round, or one who has a bye."""

    players: Annotated[list[UserShape], about("The higher seed first. A bye has one.")]
    nicknames: Annotated[list[str | None], about("The nickname of each, or null.")]
    seeds: Annotated[list[int], about("The seed of each.")]
    duel: Annotated[UUID | None, about("The id of their latest duel, or null if they have had none.")]
    outcome: Annotated[Outcome | None, about("How it was decided, or null until it is.")]
    winner: Annotated[UUID | None, about("The id of the player who won or went on, or null.")]
    points: Annotated[list[int], about("What it gave each.")]


class RoundShape(Struct):
    """One round of a tournament."""

    round: Annotated[int, about("From 1.")]
    pairings: Annotated[
        list[PairingShape], about("In a knockout, the winners of each two in a row meet in the next round.")
    ]


def show_arena(arena: Arena, reader: UUID | None, now: datetime) -> ArenaShape:
    me, players = reading.row_of(arena, reader, now), reading.shown(arena).count()
    takes_entries = arena.is_open(now) and not arena.entry_closed and not arena.is_too_late_to_enter(now)
    return ArenaShape(
        id=arena.id,
        url=links.link_to(f"/a/{arena.id}"),
        code=arena.code,
        short_url=links.link_to(f"/j/{arena.code}"),
        name=arena.name,
        host=show_user(arena.host),
        format=cast(FormatName, arena.format),
        round=arena.round,
        rounds=(arena.rounds or arena.rounds_asked or arena.rounds_for(max(players, 2))) if arena.in_rounds else None,
        entry="open" if takes_entries else "closed",
        host_starts=arena.host_starts,
        mode=arena.mode or None,
        rules=show_rules(terms_of(arena).rules),
        listed=arena.listed and not arena.host.is_banned(now),
        bots=arena.bots,
        status=cast(Status, arena.status_at(now)),
        version=arena.version,
        starts_at=stamp(arena.starts_at),
        ends_at=stamp(arena.ends_at),
        server_time=stamp(now),
        players=players,
        me=show_standing(me) if me else None,
    )


def show_standing(row: reading.Row) -> StandingShape:
    standing, tally = row.standing, row.standing.tally
    return StandingShape(
        rank=row.rank,
        user=show_user(standing.user),
        nickname=standing.shown_nickname,
        points=tally.points,
        score=tally.score,
        wins=tally.wins,
        draws=tally.draws,
        losses=tally.losses,
        walkovers=tally.walkovers,
        streak=tally.streak,
        state=cast(State, row.state),
        last_duel_at=stamp(standing.last_duel_at),
        seed=standing.seed,
        byes=standing.byes,
        tiebreak=standing.tiebreak if standing.seed else None,
        next=_show_next(row.next) if row.next else None,
    )


def _show_next(after: reading.Next) -> NextShape:
    if after.opponent is None:
        return NextShape(after.step, None, None, None)
    return NextShape(after.step, show_user(after.opponent.user), after.opponent.shown_nickname, stamp(after.deadline))


def show_rounds(pairings: Iterable[Pairing]) -> list[RoundShape]:
    by_round = groupby(pairings, lambda pairing: pairing.round)
    return [RoundShape(number, list(map(_show_pairing, group))) for number, group in by_round]


def _show_pairing(pairing: Pairing) -> PairingShape:
    sides, verdict = pairing.sides, pairing.verdict
    return PairingShape(
        players=[show_user(row.user) for row in sides],
        nicknames=[row.shown_nickname for row in sides],
        seeds=[row.seed or 0 for row in sides],
        duel=pairing.duel_id,
        outcome=verdict.outcome if verdict else None,
        winner=None if pairing.winning_side is None else sides[pairing.winning_side].user_id,
        points=list(pairing.points)[: len(sides)],
    )
