from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from accounts.models import User
from duel2048.games.models import Game
from duel2048.games.rules import duel_rules
from duel2048.moderation.admin import log, wording
from duel2048.moderation.admin.asking import in_bulk
from duel2048.moderation.admin.listing import Listing, Rows, choice
from duel2048.moderation.models import Act, Duel
from leaderboard.models import RatingChange

# Found through the log, whose index is small, since the table of duels has none for it.
_VOID = Q(id__in=Act.objects.filter(kind=Act.Kind.VOID).values("target"), voided=True)
STANDING = choice("standing", "standing", {"any": ("Any", Q()), "void": ("Void", _VOID)})
HOW_MET = {
    "quick": "Quick match",
    "invite": "By invite",
    "house": "Against the house",
    "ghost": "Against a ghost",
    "arena": "In an arena",
}


class DuelAdmin(Listing):
    about = "Every duel, newest first. Void one that was cheated in or thrown."
    page_template = "moderation/duel.html"
    list_display = ["players", "result", "how_met", "rules", "standing", "started"]
    list_filter = [STANDING]
    ordering = ["-created_at"]
    search_help_text = "Type a player's whole username, or paste a link to a duel."
    actions = [in_bulk("void", "Void the chosen duels"), in_bulk("reinstate", "Reinstate the chosen duels")]

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).prefetch_related("seats__user")

    def of_player(self, player_id: UUID) -> Q:
        return Q(seats__user_id=player_id)

    def of_games(self, games: list[Game]) -> Q:
        return Q(id=games[0].duel_id)

    @admin.display(description="Duel")
    def players(self, duel: Duel) -> str:
        return wording.pairing(duel)

    @admin.display(description="Result")
    def result(self, duel: Duel) -> str:
        return wording.outcome(duel)

    @admin.display(description="Kind")
    def how_met(self, duel: Duel) -> str:
        return HOW_MET[duel.kind]

    @admin.display(description="Rules")
    def rules(self, duel: Duel) -> str:
        return wording.rules(duel_rules(duel), duel.mode)

    @admin.display(description="Standing")
    def standing(self, duel: Duel) -> str:
        return wording.duel_standing(duel)

    @admin.display(description="Made (UTC)")
    def started(self, duel: Duel) -> str:
        return wording.when(duel.created_at)

    def page(self, row: Duel, viewer: User) -> dict[str, Any]:
        changes = {change.player_id: change for change in RatingChange.objects.filter(duel_id=row.id)}
        seats = row.seats.select_related("user", "game", "recording__player").order_by("side")
        return {
            "title": f"Duel: {wording.pairing(row)}",
            "duel": row,
            "how_met": self.how_met(row),
            "rules": self.rules(row),
            "sides": [(seat, changes.get(seat.user_id)) for seat in seats],
            "acts": log.latest(Act.objects.filter(target=row.id)),
        }
