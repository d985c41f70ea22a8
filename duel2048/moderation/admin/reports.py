from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from duel2048.moderation.admin import games, log, wording
from duel2048.moderation.admin.asking import in_bulk
from duel2048.moderation.admin.listing import Listing, choice
from duel2048.moderation.models import Act, Report

STATE = choice("state", "state", {"open": ("Open", Q(closed=False)), "closed": ("Closed", Q(closed=True))})
SOURCE = choice(
    "source",
    "source",
    {"any": ("Any", Q())} | {kind.value: (str(kind.label), Q(kind=kind)) for kind in Report.Kind},
)


class ReportAdmin(Listing):
    about = "What players have reported and what the server has flagged. Neither does anything until you act."
    page_template = "moderation/report.html"
    list_display = ["source", "about_player", "why", "replay", "filed"]
    list_filter = [STATE, SOURCE]
    list_select_related = ["player"]
    actions = [in_bulk("close", "Close the chosen reports"), in_bulk("reopen", "Reopen the chosen reports")]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """The queue starts with whoever has waited longest."""
        return ["created_at", "id"] if STATE.chosen(request) == "open" else ["-created_at", "-id"]

    @admin.display(description="What")
    def source(self, report: Report) -> str:
        return report.get_kind_display()

    @admin.display(description="Player")
    def about_player(self, report: Report) -> str:
        return wording.player(report.player)

    @admin.display(description="Reason")
    def why(self, report: Report) -> str:
        return format_html('<span class="words">{}</span>', Truncator(report.reason).chars(140))

    @admin.display(description="Game")
    def replay(self, report: Report) -> str:
        return wording.link("game", report.game_id, "Replay") if report.game_id else ""

    @admin.display(description="When (UTC)")
    def filed(self, report: Report) -> str:
        return wording.when(report.created_at)

    def page(self, row: Report) -> dict[str, Any]:
        others = Report.objects.filter(player=row.player).exclude(id=row.id)
        return {
            "title": str(row),
            "report": row,
            "reports": others.order_by("-created_at")[:10],
            "acts": log.latest(Act.objects.filter(player=row.player)),
        } | (games.replay_context(row.game) if row.game else {})
