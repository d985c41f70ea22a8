"""Who has gained from whom: one player's recent opponents, and the week's biggest climbers."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.db.models import Max, Sum
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.models import User
from duel2048.common import clock
from duel2048.duels.models import Duel, Seat
from duel2048.moderation.models import Case
from leaderboard.models import RatingChange

RECENT_DAYS = 30
RECENT_DUELS = 300
OPPONENTS_SHOWN = 12
CLIMBERS_SHOWN = 50
# Changes are numbered in the order of time, so the latest are found without an index that every duel would pay for.
CHANGES_READ = 200_000

CLIMBERS_ABOUT = "Who gained the most rating in the last 7 days, and how much of it came from one opponent."


@dataclass
class Opponent:
    user: User
    duels: int = 0
    wins: int = 0
    arena_wins: int = 0
    rating: int = 0  # that the player gained from them
    scores: int = 0
    own_scores: int = 0

    @property
    def mean_score(self) -> int:
        return self.scores // self.duels

    @property
    def own_mean_score(self) -> int:
        return self.own_scores // self.duels


def gains_of(player: User) -> dict[str, Any]:
    """From duels that count, with those who gave the most first."""
    recent = player.seats.filter(closed_at__gte=clock.now() - timedelta(RECENT_DAYS)).order_by("-closed_at")
    counted = recent.filter(duel__status=Duel.Status.FINISHED, duel__voided=False).select_related("duel", "game")
    own = {seat.duel_id: seat for seat in counted[:RECENT_DUELS]}
    theirs = Seat.objects.filter(duel__in=own, automatic=False).exclude(user=player).select_related("user", "game")
    met: dict[UUID, Opponent] = {}
    for seat in theirs:
        opponent, mine = met.setdefault(seat.user_id, Opponent(seat.user)), own[seat.duel_id]
        won = mine.duel.winner_id == player.id
        opponent.duels += 1
        opponent.wins += won
        opponent.arena_wins += won and mine.duel.contest_id is not None
        opponent.rating += mine.rating_change or 0
        opponent.scores += seat.game.score
        opponent.own_scores += mine.game.score
    opponents = sorted(met.values(), key=lambda each: (-each.rating, -each.wins))
    return {
        "days": RECENT_DAYS,
        "duels": sum(each.duels for each in opponents),
        "rating": sum(each.rating for each in opponents),
        "met": len(opponents),
        "opponents": opponents[:OPPONENTS_SHOWN],
    }


class Climber(NamedTuple):
    player: User
    points: int
    opponents: int
    source: User | None  # the opponent who gave the most
    from_source: int
    case_id: UUID | None  # an open one


def climbers() -> list[Climber]:
    last = RatingChange.objects.aggregate(last=Max("id", default=0))["last"]
    week = RatingChange.objects.filter(
        id__gt=last - CHANGES_READ, at__gte=clock.now() - timedelta(7), voided=False, refunded=False
    )
    totals = week.values_list("player").annotate(gain=Sum("points")).filter(gain__gt=0).order_by("-gain", "player")
    top = dict(totals[:CLIMBERS_SHOWN])
    sources: dict[UUID, dict[UUID, int]] = defaultdict(dict)
    pairs = week.filter(player__in=top).values_list("player", "opponent_id").annotate(gain=Sum("points"))
    for player_id, opponent_id, gain in pairs:
        sources[player_id][opponent_id] = gain
    best = {player_id: max(given, key=given.__getitem__) for player_id, given in sources.items()}
    users = User.objects.in_bulk([*best, *best.values()])
    cases = dict(Case.objects.filter(player__in=top, closed=False).values_list("player", "id"))
    return [
        Climber(users[key], gain, len(sources[key]), users.get(best[key]), sources[key][best[key]], cases.get(key))
        for key, gain in top.items()
        if key in best  # not if they have just been deleted
    ]


def may_see_climbers(request: HttpRequest) -> bool:
    return request.user.has_perm("moderation.view_player")


def climbers_page(request: HttpRequest, site: AdminSite) -> HttpResponse:
    if not may_see_climbers(request):
        raise PermissionDenied
    context = {"title": "The week's climbers", "about": CLIMBERS_ABOUT, "climbers": climbers()}
    return TemplateResponse(request, "moderation/climbers.html", site.each_context(request) | context)
