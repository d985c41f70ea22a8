"""A duel as the API shows it, and the event that tells of its change."""

from typing import Literal, TypeAlias, cast
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from accounts.shapes import UserShape, show_user
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.events.kinds import DuelChanged
from duel2048.duels.models import Seat
from duel2048.duels.seated import SeatedDuel
from duel2048.engine import tiles
from duel2048.engine.board import best_tile, is_stuck
from duel2048.engine.duel import Reason
from duel2048.games.shapes import GameShape, show_game
from duel2048.games.state import rank_of, state_of

Kind: TypeAlias = Literal["quick", "invite"]
Status: TypeAlias = Literal["waiting", "active", "finished", "aborted"]


class PlayerShape(Struct):
    user: UserShape
    game: UUID
    ready: bool
    seq: int
    moves: int
    score: int
    best_tile: int
    stuck: bool
    wants_rematch: bool
    series_wins: int
    rating_change: int | None


class DuelShape(Struct):
    id: UUID
    kind: Kind
    rated: bool
    voided: bool
    status: Status
    version: int
    ready_by: Timestamp
    starts_at: Timestamp | None
    ends_at: Timestamp | None
    server_time: Timestamp
    finished_at: Timestamp | None
    rematch_until: Timestamp | None
    rematch_declined_by: UUID | None
    players: list[PlayerShape]
    winner: UUID | None
    reason: Reason | None
    commitment: str
    seed: str | None
    previous: UUID | None
    next: UUID | None
    game: GameShape | None


class DuelFrame(Struct, tag="duel"):
    duel: DuelShape


def show_duel(seated: SeatedDuel, reader: UUID | None) -> DuelShape:
    """Only the reader's own board is in it, and the seed only once the duel is over."""
    duel, seed = seated.duel, bytes(seated.seats[0].game.seed)
    own = next((seat.game for seat in seated.seats if seat.user_id == reader), None)
    return DuelShape(
        id=duel.id,
        kind=cast(Kind, duel.kind),
        rated=duel.rated,
        voided=duel.voided,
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
        commitment=tiles.commitment(seed),
        seed=seed.hex() if duel.over else None,
        previous=duel.previous_id,
        next=duel.next_id,
        game=None if own is None else show_game(state_of(own)),
    )


def _show_player(seat: Seat) -> PlayerShape:
    game, board = seat.game, bytes(seat.game.board)
    return PlayerShape(
        user=show_user(seat.user),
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
    )


def duel_changed(seated: SeatedDuel) -> DuelChanged:
    public = show_duel(seated, None)
    return DuelChanged(
        duel=public.id,
        version=public.version,
        public_frame=msgspec.json.encode(DuelFrame(public)),
        player_frames={
            seat.user_id: msgspec.json.encode(DuelFrame(replace(public, game=show_game(state_of(seat.game)))))
            for seat in seated.seats
        },
        ranks={seat.game_id: rank_of(seat.game.seq, seat.game.status) for seat in seated.seats},
        in_play={seat.user_id: seat.game_id for seat in seated.seats if public.status == "active"},
    )
