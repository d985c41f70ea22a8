from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q
from django.utils.html import format_html
from django.utils.text import Truncator

from accounts.models import User
from duel2048.games.models import Game
from duel2048.moderation.acts.log import is_superseded
from duel2048.moderation.acts.shapes import summary
from duel2048.moderation.admin import wording
from duel2048.moderation.admin.listing import Listing, Rows, choice
from duel2048.moderation.models import Act

KIND = choice("act", "act", {"any": ("Any", Q())} | {kind.value: (str(kind.label), Q(kind=kind)) for kind in Act.Kind})
_RELATED = ["author", "player", "reversed_by"]


def latest(acts: Rows) -> Rows:
    return acts.select_related(*_RELATED).order_by("-id")[:20]


class ActAdmin(Listing):
    about = "Every act, with who did it and why. Nobody can edit it. Open a line to reverse the act."
    page_template = "moderation/act.html"
    list_display = ["act", "standing", "concerning", "why", "by", "done"]
    list_filter = [KIND]
    ordering = ["-id"]
    search_help_text = "Type the whole username of a player or of a moderator."

    def get_queryset(self, request: Any) -> Rows:
        return super().get_queryset(request).select_related(*_RELATED)

    def of_player(self, player_id: UUID) -> Q:
        return Q(player_id=player_id) | Q(author_id=player_id)

    def of_games(self, games: list[Game]) -> Q:
        return Q(target__in=[target for game in games for target in (game.id, game.duel_id) if target])

    def of_id(self, found: UUID) -> Q:
        return Q(target=found) | super().of_id(found)

    @admin.display(description="Act")
    def act(self, act: Act) -> str:
        return summary(act)

    @admin.display(description="")
    def standing(self, act: Act) -> str:
        return wording.badges(("reversed", "", hasattr(act, "reversed_by")))

    @admin.display(description="Player")
    def concerning(self, act: Act) -> str:
        return wording.player(act.player) if act.player else ""

    @admin.display(description="Reason")
    def why(self, act: Act) -> str:
        return format_html('<span class="words">{}</span>', Truncator(act.reason).chars(140))

    @admin.display(description="By")
    def by(self, act: Act) -> str:
        return str(act.author)

    @admin.display(description="When (UTC)")
    def done(self, act: Act) -> str:
        return wording.when(act.at)

    def page(self, row: Act, viewer: User) -> dict[str, Any]:
        return {"title": summary(row), "act": row, "superseded": is_superseded(row)}
