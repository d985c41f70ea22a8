from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from accounts import addresses
from accounts.models import User
from duel2048.analysis import asking
from duel2048.games.replays import has_replay
from duel2048.moderation.acts.log import is_superseded
from duel2048.moderation.admin import gains, games, log, wording
from duel2048.moderation.admin.asking import in_bulk
from duel2048.moderation.admin.listing import Listing, choice
from duel2048.moderation.models import Act, Case
from leaderboard import corrections

NEIGHBOURS_SHOWN = 12

STATE = choice("state", "state", {"open": ("Open", Q(closed=False)), "closed": ("Closed", Q(closed=True))})
SOURCE = choice(
    "source",
    "source",
    {"any": ("Any", Q())} | {kind.value: (str(kind.label), Q(kind=kind)) for kind in Case.Kind},
)


class CaseAdmin(Listing):
    about = "Players' reports and appeals, and what the server has flagged."
    page_template = "moderation/case.html"
    list_display = ["source", "about_player", "why", "replay", "filed"]
    list_filter = [STATE, SOURCE]
    list_select_related = ["player"]
    actions = [in_bulk("close", "Close the chosen cases"), in_bulk("reopen", "Reopen the chosen cases")]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """The queue starts with whoever has waited longest."""
        return ["created_at", "id"] if STATE.chosen(request) == "open" else ["-created_at", "-id"]

    @admin.display(description="What")
    def source(self, case: Case) -> str:
        return case.get_kind_display()

    @admin.display(description="Player")
    def about_player(self, case: Case) -> str:
        return wording.player(case.player)

    @admin.display(description="Reason")
    def why(self, case: Case) -> str:
        return format_html('<span class="words">{}</span>', Truncator(case.reason).chars(140))

    @admin.display(description="Game")
    def replay(self, case: Case) -> str:
        return wording.link("game", case.game_id, "Replay") if case.game_id else ""

    @admin.display(description="When (UTC)")
    def filed(self, case: Case) -> str:
        return wording.when(case.created_at)

    def page(self, row: Case, viewer: User) -> dict[str, Any]:
        player, appealed = row.player, row.notice and row.notice.act
        latest = list(player.games.filter(moves__gt=0).order_by("-created_at").prefetch_related("exclusions")[:10])
        judged = asking.totals_of_games(latest)
        game = row.game or next(filter(has_replay, latest), None)
        return {
            "title": str(row),
            "case": row,
            "player": player,
            "appealed": appealed,
            "superseded": appealed and is_superseded(appealed),
            "holding": player.cases.filter(holding=True) if row.notice and not appealed else (),
            "earlier": row.earlier_game,
            "gains": gains.gains_of(player),
            "owed": corrections.points_lost_to(player.id),
            "latest": [(each, judged.get(each.id)) for each in latest],
            "related": related_accounts(row),
            "cases": player.cases.exclude(id=row.id).order_by("-created_at")[:10],
            "acts": log.latest(Act.objects.filter(player=player)),
        } | (games.replay_context(game, viewer) if game else {})


def related_accounts(case: Case) -> list[tuple[User, str]]:
    """Each with how it is related, in words."""
    related = [(case.partner, "The other account in these duels")] if case.partner else []
    if case.earlier_game:
        related.append((case.earlier_game.player, "Played the earlier game"))
    neighbours = addresses.sharing_with(case.player)
    if shown := list(neighbours[:NEIGHBOURS_SHOWN]):
        count = neighbours.count()
        why = "Played from the same address" + f", as {count:,} accounts did" * (count > 1)
        related += [(account, why) for account in shown]
    return related
