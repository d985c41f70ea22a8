from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q

from accounts.models import User
from duel2048.arenas.models import Standing
from duel2048.duels.terms import terms_of
from duel2048.games.models import Game
from duel2048.moderation.acts import arenas
from duel2048.moderation.admin import log, wording
from duel2048.moderation.admin.asking import in_bulk
from duel2048.moderation.admin.listing import Listing, choice
from duel2048.moderation.models import Act, Arena, Duel

LISTING = choice("listing", "listing", {"any": ("Any", Q()), "public": ("Listed", Q(listed=True))})
STANDINGS_SHOWN = 100


class ArenaAdmin(Listing):
    about = "Every arena, newest first. Rename, unlist or cancel one that offends."
    page_template = "moderation/arena.html"
    list_display = ["title", "hosted_by", "standing", "starts"]
    list_filter = [LISTING]
    list_select_related = ["host"]
    ordering = ["-created_at"]
    search_help_text = "Type the whole username of a host or a player, or paste a link to an arena."
    actions = [in_bulk("unlist", "Unlist the chosen arenas"), in_bulk("cancel", "Cancel the chosen arenas")]

    def of_player(self, player_id: UUID) -> Q:
        entered = Standing.objects.filter(user_id=player_id).values_list("arena_id", flat=True)
        return Q(host_id=player_id) | Q(id__in=list(entered))

    def of_games(self, games: list[Game]) -> Q:
        return (
            Q(id__in=Duel.objects.filter(id=games[0].duel_id).values("contest_id")) if games[0].duel_id else Q(id=None)
        )

    def of_id(self, found: UUID) -> Q:
        return Q(id=found) | super().of_id(found)

    @admin.display(description="Arena")
    def title(self, arena: Arena) -> str:
        return arena.name

    @admin.display(description="Host")
    def hosted_by(self, arena: Arena) -> str:
        return wording.player(arena.host)

    @admin.display(description="Standing")
    def standing(self, arena: Arena) -> str:
        tone = "bad" if arena.status == Arena.Status.CANCELLED else ""
        return wording.badges((arena.status, tone, True), ("listed", "", arena.listed), ("bots", "", arena.bots))

    @admin.display(description="Starts (UTC)")
    def starts(self, arena: Arena) -> str:
        return wording.when(arena.starts_at)

    def page(self, row: Arena, viewer: User) -> dict[str, Any]:
        return {
            "title": f"Arena: {row.name}",
            "arena": row,
            "badges": self.standing(row),
            "rules": wording.rules(terms_of(row).rules, row.mode),
            "standings": row.standings.select_related("user").order_by("-merit")[:STANDINGS_SHOWN],
            "was_unlisted": arenas.was_unlisted(row),
            "was_cancelled": arenas.was_cancelled(row),
            "acts": log.latest(Act.objects.filter(target=row.id)),
        }
