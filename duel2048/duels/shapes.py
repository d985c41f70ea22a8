"""A duel as the API shows it. A field that only one kind of duel has is null here, and that kind fills it in."""

from typing import Annotated, Literal, TypeAlias, cast
from uuid import UUID

from msgspec import Meta, Struct

from accounts.shapes import UserShape, show_user
from duel2048.common.about import about
from duel2048.common.clock import ServerTime, Timestamp, stamp
from duel2048.duels.models import Seat
from duel2048.duels.seated import SeatedDuel
from duel2048.engine import tiles
from duel2048.engine.board import best_tile, is_stuck
from duel2048.engine.duel import Reason
from duel2048.engine.strategies import Level
from duel2048.games.rules import RulesShape, duel_rules, show_rules
from duel2048.games.shapes import Commitment, GameShape, Hex, show_game
from duel2048.games.state import state_of

Kind: TypeAlias = Literal["quick", "invite", "house", "ghost", "arena"]
Status: TypeAlias = Literal["waiting", "active", "finished", "aborted"]
Mode: TypeAlias = Annotated[str | None, about("One of the `modes` in `GET /config`, or null for other rules.")]
Nickname: TypeAlias = Annotated[str | None, about("The name that they gave in this arena, or null.")]


class GhostOfShape(Struct):
    """The game that a ghost repeats."""

    game: Annotated[UUID, about("That game's id.")]
    user: Annotated[UserShape, about("Who played it.")]


class PlayerShape(Struct):
    """One side of a duel, as anyone may see it."""

    user: Annotated[UserShape, about("Who plays this side.")]
    nickname: Nickname
    game: Annotated[UUID, about("The id of their game.")]
    ready: Annotated[bool, about("Whether they have said that they are ready.")]
    seq: Annotated[
        int, about("The inputs that the player's game has stored. Of two reports on a player, keep the higher.")
    ]
    moves: Annotated[int, about("Slides that changed the player's board.")]
    score: Annotated[int, about("The sum of the tiles made by merging.")]
    best_tile: Annotated[int, about("The highest tile on the player's board.")]
    stuck: Annotated[
        bool, about("Whether no slide changes that board. A stuck player keeps their score while the other plays on.")
    ]
    wants_rematch: Annotated[bool, about("Whether they have offered or accepted a rematch.")]
    series_wins: Annotated[
        int, about("Their wins in this series of rematches. It counts this duel once it is finished.")
    ]
    rating_change: Annotated[
        int | None, about("What this duel did to their rating. Null until a rated duel is finished.")
    ]
    house_level: Annotated[Level | None, about("How strongly the house plays this side. Null for anyone else.")]
    ghost_of: Annotated[GhostOfShape | None, about("What this side repeats, if it is a ghost. Otherwise null.")]


class DuelShape(Struct):
    """Two players racing on the same tiles."""

    id: Annotated[UUID, about("The duel's id.")]
    kind: Annotated[Kind, about("How the players met.")]
    arena: Annotated[UUID | None, about("The id of the arena that paired them, or null.")]
    mode: Mode
    rules: Annotated[RulesShape, about("What both games are played by. A rematch keeps them.")]
    rated: Annotated[bool, about("Whether it changes the players' ratings. It can turn false, up to its end.")]
    played: Annotated[
        bool | None,
        about(
            "Null until it is over. Then whether both players made at least 10 moves, or one built the goal. "
            "If not, it is not `rated`."
        ),
    ]
    voided: Annotated[bool, about("Whether a moderator or a host voided it. `winner` and `reason` stay as they were.")]
    interrupted: Annotated[
        bool,
        about(
            "Whether the server was down or late for more than 10 seconds of its clock, or for more than 2 that "
            "include its end. If so, it is not `rated`, and pays no points in an arena."
        ),
    ]
    status: Annotated[
        Status, about("It goes from `waiting` to `active` to `finished`, or from `waiting` to `aborted`.")
    ]
    version: Annotated[int, about("Rises with every change but the players' progress. Of two copies, keep the higher.")]
    ready_by: Annotated[Timestamp, about("When it is aborted, unless both players are ready by then.")]
    starts_at: Annotated[
        Timestamp | None, about("When the countdown ends and inputs are taken. Null until both are ready.")
    ]
    ends_at: Annotated[
        Timestamp | None,
        about("An input counts only if it is stored before this. Null until both are ready, then fixed."),
    ]
    server_time: ServerTime
    finished_at: Annotated[Timestamp | None, about("When it ended, or null.")]
    rematch_until: Annotated[Timestamp | None, about("Until when a rematch can be offered, or null if none can be.")]
    rematch_declined_by: Annotated[UUID | None, about("The id of the user who declined a rematch, or null.")]
    players: Annotated[
        list[PlayerShape], Meta(min_length=2, max_length=2), about("Both sides, always in the same order.")
    ]
    winner: Annotated[
        UUID | None, about("The winner's user id. Null until the end, for a draw, and if it was aborted.")
    ]
    reason: Annotated[Reason | None, about("Why it ended, or null.")]
    aborted_by: Annotated[
        list[UUID],
        about(
            "If it was aborted: the id of the user who left, or of each who was not ready in time. "
            "It is empty if the server was down or late, and then the duel counts against nobody."
        ),
    ]
    commitment: Commitment
    seed: Annotated[Hex | None, about("The seed of both games, in hex. Null until the duel is over.")]
    previous: Annotated[UUID | None, about("The id of the duel that this is a rematch of, or null.")]
    next: Annotated[UUID | None, about("The id of its rematch, once both players want one. Otherwise null.")]
    game: Annotated[
        GameShape | None,
        about("The reader's own game, or null for a spectator. Nobody else sees a board until the end."),
    ]


def show_duel(seated: SeatedDuel, reader: UUID | None) -> DuelShape:
    """Only the reader's own board is in it, and the seed only once the duel is over."""
    duel, seed = seated.duel, bytes(seated.seats[0].game.seed)
    own = next((seat.game for seat in seated.seats if seat.user_id == reader), None)
    shape = DuelShape(
        id=duel.id,
        kind=cast(Kind, duel.kind),
        arena=None,
        mode=duel.mode or None,
        rules=show_rules(duel_rules(duel)),
        rated=duel.rated,
        played=duel.played,
        voided=duel.voided,
        interrupted=duel.interrupted,
        status=cast(Status, duel.status),
        version=duel.version,
        ready_by=stamp(duel.ready_by),
        starts_at=stamp(duel.starts_at),
        ends_at=stamp(duel.ends_at),
        server_time=stamp(seated.now),
        finished_at=stamp(duel.finished_at),
        rematch_until=stamp(duel.rematch_until) if seated.rematch_open else None,
        rematch_declined_by=duel.rematch_declined_by,
        players=[_show_player(seat) for seat in seated.seats],
        winner=duel.winner_id,
        reason=cast(Reason, duel.reason) or None,
        aborted_by=[seat.user_id for seat in seated.seats if seat.aborted],
        commitment=tiles.commitment(seed),
        seed=seed.hex() if duel.over else None,
        previous=duel.previous_id,
        next=duel.next_id,
        game=None if own is None else show_game(state_of(own)),
    )
    seated.kind.show(seated, shape, reader)
    return shape


def _show_player(seat: Seat) -> PlayerShape:
    game, board = seat.game, bytes(seat.game.board)
    return PlayerShape(
        user=show_user(seat.user),
        nickname=None,
        game=game.id,
        ready=seat.ready_until is not None,
        seq=game.seq,
        moves=game.moves,
        score=game.score,
        best_tile=best_tile(board),
        stuck=is_stuck(board),
        wants_rematch=seat.wants_rematch,
        series_wins=seat.series_wins,
        rating_change=seat.rating_change,
        house_level=None,
        ghost_of=None,
    )
