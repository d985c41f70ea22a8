"""Looking over new results for signs of cheating."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from duel2048.common.database.lookups import keys
from duel2048.duels.models import Seat
from duel2048.games import log
from duel2048.games.models import Game
from duel2048.moderation import cases, signs
from duel2048.moderation.models import Case
from duel2048.moderation.replaying import play_again
from leaderboard.models import RatingChange, Result

SECONDS_PER_RUN = 0.5
TRADED_WINS = 4
TRADING_DAYS = 7
FEWEST_HONEST_MOVES = 30

_Row = TypeVar("_Row", Result, RatingChange)
_SIGNS: dict[Case.Kind, Callable[[list[log.Input], int], str | None]] = {
    Case.Kind.PACE: signs.too_fast,
    Case.Kind.REGULARITY: lambda moves, size: signs.too_regular(moves),
}


def screen() -> None:
    """Look at what is waiting, for a bounded time. Two runs at once may repeat work, but never a flag."""
    _work_through(Result.objects.select_related("game", "player"), _screen_game)
    _work_through(RatingChange.objects.all(), _screen_loss)


def _work_through(rows: QuerySet[_Row], look_at: Callable[[_Row], None]) -> None:
    deadline = time.monotonic() + SECONDS_PER_RUN
    while batch := list(rows.filter(screened=False).order_by("id")[:100]):
        done = []
        for row in batch:
            look_at(row)
            done.append(row.id)
            if time.monotonic() > deadline:
                break
        with transaction.atomic():  # waits for no row, so it cannot deadlock with an act or a deletion
            free = rows.model.objects.filter(id__among=keys(done)).select_for_update(skip_locked=True)
            marked = rows.filter(id__among=keys(free.values_list("id", flat=True))).update(screened=True)
        if marked < len(batch):
            return


def _screen_game(result: Result) -> None:
    game = result.game
    # A solo game's other boards repeat what `score` was given.
    if result.board not in ("score", "duel-score", "daily") or result.player.bot or game.moves <= signs.FEWEST_MOVES:
        return
    inputs = log.read(game)
    for kind, sign in _SIGNS.items():
        # Telling moves from blocked slides means playing the game again, so it is done only on suspicion.
        if not sign(inputs, game.size):
            continue
        if cases.like(kind, game.player_id, game.id).exists():
            return
        if reason := sign(_moves_among(inputs, game), game.size):
            cases.raise_flag(kind, game.player_id, reason, game_id=game.id)
            return


def _moves_among(inputs: list[log.Input], game: Game) -> list[log.Input]:
    if game.moves == game.seq:
        return inputs
    return [inputs[step.seq - 1] for _, step in play_again(game, inputs) if step and step.moved]


def _screen_loss(change: RatingChange) -> None:
    pair = (change.player_id, change.opponent_id)
    since = change.at - timedelta(TRADING_DAYS)
    met = RatingChange.objects.filter(player_id=pair[0], opponent_id=pair[1], voided=False, at__lte=change.at)
    if change.points > 0 or met.filter(at__gt=since).count() < TRADED_WINS:
        return
    flags = Case.objects.filter(kind=Case.Kind.TRADING, player_id__in=pair, partner_id__in=pair)
    # Duels from before the pair's last flag have been judged with it.
    since = max([since, *flags.values_list("created_at", flat=True)])
    duel_ids = list(met.filter(at__gt=since).values_list("duel_id", flat=True))
    given = _wins_given_away(duel_ids)
    if len(given) < TRADED_WINS:
        return
    winner = given[-1]
    partner = pair[0] if winner.user_id == pair[1] else pair[1]
    own = sum(seat.user_id == winner.user_id for seat in given)
    reason = (
        f"These two accounts met in {len(duel_ids)} rated duels within {TRADING_DAYS} days. "
        f"In {len(given)} of them the loser made fewer than {FEWEST_HONEST_MOVES} moves, or resigned while "
        f"ahead. This player won {own} of those, and the other account {len(given) - own}."
    )
    cases.raise_flag(Case.Kind.TRADING, winner.user_id, reason, game_id=winner.game_id, partner_id=partner)


def _wins_given_away(duel_ids: list[UUID]) -> list[Seat]:
    """The winners' seats, oldest first."""
    seats = Seat.objects.filter(duel_id__in=duel_ids).select_related("duel", "game").order_by("closed_at")
    losers = {seat.duel_id: seat.game for seat in seats if seat.user_id != seat.duel.winner_id}
    return [
        seat
        for seat in seats
        if seat.user_id == seat.duel.winner_id
        and (
            losers[seat.duel_id].moves < FEWEST_HONEST_MOVES
            or (seat.duel.reason == "resigned" and losers[seat.duel_id].score > seat.game.score)
        )
    ]
