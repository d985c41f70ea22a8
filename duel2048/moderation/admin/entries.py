from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path

from duel2048.common import clock, links
from duel2048.engine.modes import MODES
from duel2048.moderation.admin import export, wording
from duel2048.moderation.admin.asking import in_bulk
from duel2048.moderation.admin.listing import Listing, Rows, choice
from duel2048.moderation.models import Entry
from leaderboard import pages
from leaderboard.ladders import BOARD_SIZES, VARIANTS, Board, Ladder, Period, periods_of, today_on

# Together these name a ladder, so none filters by itself.
BOARD = choice("board", "board", {value: (str(label), Q()) for value, label in Board.choices})
SIZE = choice("size", "size (solo boards)", {str(size): (wording.square(size), Q()) for size in BOARD_SIZES})
MODE = choice("mode", "mode (duel score)", {mode: (mode.title(), Q()) for mode in MODES})
PERIOD = choice("period", "period", {value: (str(label), Q()) for value, label in Period.choices})
WHEN = choice("when", "day, week or month", {"present": ("This one", Q()), "previous": ("The one before", Q())})
PLAYERS = choice("players", "players", {"humans": ("Humans", Q()), "bots": ("Bots", Q())})


def ladder_asked(request: HttpRequest) -> Ladder:
    board, period = Board(BOARD.chosen(request)), Period(PERIOD.chosen(request))
    period = period if period in periods_of(board) else periods_of(board)[0]
    asked = (SIZE.chosen(request), MODE.chosen(request))
    variant = next((place for place, name in enumerate(VARIANTS[board]) if str(name) in asked), 0)
    bots = PLAYERS.chosen(request) == "bots"
    ladder = Ladder.on(today_on(board, clock.now()), board, period, bots=bots, variant=variant)
    return ladder.previous if WHEN.chosen(request) == "previous" else ladder


def name_of(ladder: Ladder) -> str:
    variant = f" ({ladder.variant_name})" if ladder.variant else ""
    day = ladder.first_day
    when = {Period.ALL: "all time", Period.DAY: f"{day}"}.get(ladder.period, f"{ladder.period} from {day}")
    return f"{ladder.board.label}{variant}, {when}{', bots' * ladder.bots}"


class EntryAdmin(Listing):
    about = "Each board as the public sees it: one row for each player, their best."
    change_list_template = "moderation/entries.html"
    list_display = ["rank", "of", "best", "replay", "achieved"]
    list_display_links = None
    list_filter = [BOARD, SIZE, MODE, PERIOD, WHEN, PLAYERS]
    list_select_related = ["player"]
    ordering = ["key"]
    actions = [in_bulk("hide", "Hide the chosen rows' games", "game_id")]

    def get_urls(self) -> list[URLPattern]:
        csv = path("export/", self.admin_site.admin_view(self.export), name="moderation_entry_export")
        return [csv, *super().get_urls()]

    def get_search_results(self, request: HttpRequest, queryset: Rows, search_term: str) -> tuple[Rows, bool]:
        on_ladder = queryset.filter(ladder=ladder_asked(request).number)
        return super().get_search_results(request, on_ladder, search_term)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": f"Leaderboard: {name_of(ladder_asked(request))}"})

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listed = super().get_changelist_instance(request)
        rows = list(listed.result_list)  # the template reads these same objects
        first = pages.rank_of(rows[0]) if rows else None
        for place, entry in enumerate(rows):
            entry.rank = first and first + place
        return listed

    def export(self, request: HttpRequest) -> HttpResponseBase:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return export.as_csv(ladder_asked(request), links.origin_of_request(request))

    def respond(self, request: HttpRequest, row: Entry, context: dict[str, Any]) -> HttpResponse:
        page = wording.url_of("game", row.game_id) if row.game_id else wording.url_of("player", row.player_id)
        return HttpResponseRedirect(page)

    @admin.display(description="Rank")
    def rank(self, entry: Any) -> str:
        return f"{entry.rank:,}" if entry.rank else ""

    @admin.display(description="Player")
    def of(self, entry: Entry) -> str:
        return wording.player(entry.player)

    @admin.display(description="Value")
    def best(self, entry: Entry) -> str:
        return f"{entry.value:,}"

    @admin.display(description="Game")
    def replay(self, entry: Entry) -> str:
        return wording.link("game", entry.game_id, "Replay") if entry.game_id else ""

    @admin.display(description="When (UTC)")
    def achieved(self, entry: Entry) -> str:
        return wording.when(entry.achieved_at)
