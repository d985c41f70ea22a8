"""Screening the outcomes of duels: wins that two accounts trade, and wins that one account is fed."""

from datetime import datetime, timedelta
from math import inf
from statistics import median
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from accounts.models import User
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.duels.models import Duel, Seat
from duel2048.engine.board import is_stuck
from duel2048.games.models import Game
from duel2048.moderation import cases
from duel2048.moderation.models import Case
from duel2048.moderation.signs import farming
from leaderboard.models import RatingChange

TRADED_WINS = 4
TRADING_DAYS = 7
FEWEST_HONEST_MOVES = 30
FARMING_DAYS = 30
DUELS_READ = 60  # of the winner's
DUELS_FOR_THE_USUAL_SCORE = 100
FEWEST_USUAL_MOVES = 60  # or other farms' losers would lower it


def screen_win(duel: Duel, winner: Seat, loser: Seat) -> None:
    if duel.rated and _is_given_away(duel, winner.game, loser.game):
        _screen_trading(duel, winner, loser)
    if (duel.rated or duel.contest_id) and not winner.user.bot and not winner.user.deleted:
        _screen_farming(duel, winner)


def _screen_farming(duel: Duel, winner: Seat) -> None:
    """A rated duel is judged among the winner's rated duels, and an arena's among their duels in that arena."""
    assert duel.finished_at
    since = duel.finished_at - timedelta(FARMING_DAYS)
    if not farming.doubtful_wins(meetings := _meetings(winner.user_id, duel.contest_id, since), usual_score=inf):
        return
    # Duels from before the player's last flag have been judged with it.
    flags = Case.objects.filter(kind=Case.Kind.FARMING, player=winner.user_id)
    if flagged_at := flags.aggregate(last=Max("created_at"))["last"]:
        meetings = _meetings(winner.user_id, duel.contest_id, max(since, flagged_at))
    opponents = {each.opponent for each in meetings}
    usual_score = _usual_score(_duels_that_count(duel.contest_id), winner.user_id)
    where = "in an arena" if duel.contest_id else "in rated duels"
    if finding := farming.farms(meetings, usual_score, _winners(opponents, winner.user_id, since), where):
        cases.raise_flag(Case.Kind.FARMING, winner.user_id, finding.reason, game_id=winner.game_id)


def _duels_that_count(contest_id: UUID | None) -> QuerySet[Duel]:
    like_it = Q(rated=True) if contest_id is None else Q(contest_id=contest_id)
    return Duel.objects.filter(like_it, status="finished", voided=False, interrupted=False)


def _meetings(player_id: UUID, contest_id: UUID | None, since: datetime) -> list[farming.Meeting]:
    """None, for a player with too few wins to be flagged."""
    rows = _recent_seats(player_id, contest_id, since)
    if sum(winner_id == player_id for _, winner_id, _, _ in rows) < farming.FEWEST_WINS:
        return []
    own = {duel_id: (winner_id == player_id, points or 0, score) for duel_id, winner_id, points, score in rows}
    return [_meeting(*own[duel_id], *theirs) for duel_id, *theirs in _opponents(keys(own), player_id)]


@queries.values("duel_id", "duel__winner_id", "rating_change", "game__score")
def _recent_seats(player_id: UUID, contest_id: UUID | None, since: datetime) -> QuerySet[Seat]:
    counts = Exists(_duels_that_count(contest_id).filter(id=OuterRef("duel_id")))
    return Seat.objects.filter(counts, user=player_id, closed_at__gt=since).order_by("-closed_at")[:DUELS_READ]


@queries.values(
    "duel_id", "user_id", "game__score", "game__board", "game__last_input_at",
    "duel__reason", "duel__starts_at", "duel__ends_at",
)  # fmt: skip
def _opponents(duel_ids: Keys, player_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.filter(duel__among=duel_ids).exclude(user=player_id)


def _meeting(won: bool, points: int, score: int, *theirs: Any) -> farming.Meeting:
    opponent, their_score, board, last_input_at, reason, starts_at, ends_at = theirs
    return farming.Meeting(
        opponent=opponent,
        won=won,
        points=points,
        score=score,
        their_score=their_score,
        they_resigned=reason == "resigned",
        # Whoever is beaten to the goal had no time to go on.
        they_were_stuck=reason == "tile" or is_stuck(bytes(board)),
        they_played_for=((last_input_at or starts_at) - starts_at) / (ends_at - starts_at),
    )


def _usual_score(duels: QuerySet[Duel], player_id: UUID) -> float:
    """The median of other people's recent duels. With none, no score counts as low."""
    played_out = duels.exclude(reason="resigned")
    others = played_out.exclude(seats__user=player_id).order_by("-created_at").values_list("id", flat=True)
    seats = Seat.objects.filter(
        duel__in=list(others[:DUELS_FOR_THE_USUAL_SCORE]), user__bot=False, game__moves__gt=FEWEST_USUAL_MOVES
    )
    return median(list(seats.values_list("game__score", flat=True)) or [0])


def _winners(among: set[UUID], but_against: UUID, since: datetime) -> set[UUID]:
    wins = Seat.objects.filter(user=OuterRef("id"), closed_at__gt=since, duel__winner_id=F("user_id"))
    winners = User.objects.filter(Exists(wins.exclude(duel__seats__user=but_against)), id__in=among)
    return set(winners.values_list("id", flat=True))


def _screen_trading(duel: Duel, *seats: Seat) -> None:
    assert duel.finished_at
    pair, since = (seats[0].user_id, seats[1].user_id), duel.finished_at - timedelta(TRADING_DAYS)
    if len(_met(*pair, since, duel.finished_at)) < TRADED_WINS:
        return
    flags = Case.objects.filter(kind=Case.Kind.TRADING, player_id__in=pair, partner_id__in=pair)
    # Duels from before the pair's last flag have been judged with it.
    since = max([since, *flags.values_list("created_at", flat=True)])
    duel_ids = _met(*pair, since, duel.finished_at)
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


@queries.column("duel_id")
def _met(player_id: UUID, opponent_id: UUID, since: datetime, until: datetime) -> QuerySet[RatingChange]:
    changes = RatingChange.objects.filter(player=player_id, opponent_id=opponent_id, voided=False)
    return changes.filter(at__gt=since, at__lte=until)


def _wins_given_away(duel_ids: list[UUID]) -> list[Seat]:
    """The winners' seats, oldest first."""
    seats = Seat.objects.filter(duel_id__in=duel_ids).select_related("duel", "game").order_by("closed_at")
    losers = {seat.duel_id: seat.game for seat in seats if seat.user_id != seat.duel.winner_id}
    winners = [seat for seat in seats if seat.user_id == seat.duel.winner_id]
    return [seat for seat in winners if _is_given_away(seat.duel, seat.game, losers[seat.duel_id])]


def _is_given_away(duel: Duel, won: Game, lost: Game) -> bool:
    return lost.moves < FEWEST_HONEST_MOVES or (duel.reason == "resigned" and lost.score > won.score)
