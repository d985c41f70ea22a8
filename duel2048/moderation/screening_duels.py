"""Screening the outcomes of duels: wins that two accounts trade, and wins that one account is fed."""

from datetime import datetime, timedelta
from math import inf
from statistics import median
from uuid import UUID

from django.db.models import Exists, F, Max, OuterRef, QuerySet

from accounts.models import User
from duel2048.duels.models import Duel, Seat
from duel2048.engine.board import is_stuck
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


def screen_win(duel: Duel, winner: Seat) -> None:
    """A rated duel is judged among the winner's rated duels, and an arena's among their duels in that arena."""
    assert duel.finished_at
    if not duel.rated and not duel.contest_id:
        return
    like_it = {"contest_id": duel.contest_id} if duel.contest_id else {"rated": True}
    duels = Duel.objects.filter(status=Duel.Status.FINISHED, voided=False, interrupted=False, **like_it)
    since = duel.finished_at - timedelta(FARMING_DAYS)
    if not farming.doubtful_wins(meetings := _meetings(winner.user_id, duels, since), usual_score=inf):
        return
    # Duels from before the player's last flag have been judged with it.
    flags = Case.objects.filter(kind=Case.Kind.FARMING, player=winner.user_id)
    if flagged_at := flags.aggregate(last=Max("created_at"))["last"]:
        meetings = _meetings(winner.user_id, duels, max(since, flagged_at))
    opponents = {each.opponent for each in meetings}
    usual_score = _usual_score(duels, winner.user_id)
    where = "in an arena" if duel.contest_id else "in rated duels"
    if finding := farming.farms(meetings, usual_score, _winners(opponents, winner.user_id, since), where):
        cases.raise_flag(Case.Kind.FARMING, winner.user_id, finding.reason, game_id=winner.game_id)


def _meetings(player_id: UUID, duels: QuerySet[Duel], since: datetime) -> list[farming.Meeting]:
    """None, for a player with too few duels to be flagged."""
    recent = Seat.objects.filter(Exists(duels.filter(id=OuterRef("duel_id"))), user=player_id, closed_at__gt=since)
    rows = recent.order_by("-closed_at").values_list("duel_id", "rating_change", "game__score")[:DUELS_READ]
    own = {duel_id: (points or 0, score) for duel_id, points, score in rows}
    if len(own) < farming.FEWEST_WINS:
        return []
    theirs = Seat.objects.filter(duel__in=own).exclude(user=player_id).select_related("duel", "game")
    return [_meeting(player_id, seat, *own[seat.duel_id]) for seat in theirs]


def _meeting(player_id: UUID, opponent: Seat, points: int, score: int) -> farming.Meeting:
    duel, game = opponent.duel, opponent.game
    assert duel.starts_at
    assert duel.ends_at
    return farming.Meeting(
        opponent=opponent.user_id,
        won=duel.winner_id == player_id,
        points=points,
        score=score,
        their_score=game.score,
        they_resigned=duel.reason == "resigned",
        # Whoever is beaten to the goal had no time to go on.
        they_were_stuck=duel.reason == "tile" or is_stuck(bytes(game.board)),
        they_played_for=((game.last_input_at or duel.starts_at) - duel.starts_at) / (duel.ends_at - duel.starts_at),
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


def screen_loss(change: RatingChange) -> None:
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
