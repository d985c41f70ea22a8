"""What every list has in common: it can only be read, and it is as quick with a million rows as with ten."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, reduce
from operator import or_
from typing import Any, ClassVar, TypeAlias, cast
from uuid import UUID

from django.contrib.admin import ModelAdmin, ShowFacets, SimpleListFilter
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.text import capfirst

from accounts.models import User
from duel2048.duels.models import Seat
from duel2048.games.models import Game

MOST_LISTED = 5000
_ID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_PROFILE_LINK = re.compile(r"/u/([\w-]+)")

Rows: TypeAlias = QuerySet[Any]


def capped_count(rows: Rows, most: int) -> str:
    """In words, and empty for none. Counting reads every row that it counts."""
    count = rows[: most + 1].count()
    return f"{most}+" if count > most else str(count or "")


class _FirstPages(Paginator):  # type: ignore[type-arg]
    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.values("pk")[:MOST_LISTED].count())


class _InIndexOrder(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: Rows) -> list[Any]:
        """Django would add the id, or a column from the address, and then every row must be sorted."""
        return list(self.model_admin.get_ordering(request))


class Choice(SimpleListFilter):
    """A filter of named conditions. The first applies until another is chosen."""

    options: ClassVar[Mapping[str, tuple[str, Q]]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.options.items()]

    @classmethod
    def chosen(cls, request: HttpRequest) -> str:
        value = request.GET.get(cls.parameter_name or "", "")
        return value if value in cls.options else next(iter(cls.options))

    def queryset(self, request: HttpRequest, queryset: Rows) -> Rows:
        return queryset.filter(self.options[self.chosen(request)][1])

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        for value, (label, _) in self.options.items():
            yield {
                "selected": value == self.chosen(self.request),
                "query_string": changelist.get_query_string({self.parameter_name or "": value}),
                "display": label,
            }


def choice(parameter: str, title: str, options: Mapping[str, tuple[str, Q]]) -> type[Choice]:
    return type(title, (Choice,), {"parameter_name": parameter, "title": title, "options": options})


class Listing(ModelAdmin):  # type: ignore[type-arg]
    """A list, and a page for each row that is drawn by `page_template` from `page`."""

    about: ClassVar[str]
    page_template: ClassVar[str]

    change_list_template = "moderation/list.html"
    empty_value_display = ""
    list_per_page = 50
    list_max_show_all = 0
    paginator = _FirstPages
    search_fields = ["pk"]  # shows the search box
    search_help_text = "Type a player's whole username."
    show_facets = ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if (url.name or "").endswith(("_changelist", "_change"))]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column, and so give away a seed or a hash piece by piece."""
        return lookup in {getattr(known, "parameter_name", None) for known in self.list_filter}

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _InIndexOrder

    def get_search_results(self, request: HttpRequest, queryset: Rows, search_term: str) -> tuple[Rows, bool]:
        term = search_term.strip()
        return self.search(queryset, term) if term else queryset, False

    def search(self, rows: Rows, term: str) -> Rows:
        """By a username, also one that was kept at a deletion, or by an id, alone or anywhere in a link."""
        profile = _PROFILE_LINK.search(term)
        name = profile[1] if profile else term
        if players := [*User.objects.named(name), *User.objects.once_with_outline_of(name)]:
            return rows.filter(reduce(or_, (self.of_player(player.id) for player in players)))
        if not (written := _ID.search(term)):
            return rows.none()
        found = UUID(written[0])
        seated = Seat.objects.filter(duel_id=found).values_list("game_id", flat=True)
        games = list(Game.objects.filter(id__in=[found, *seated]))
        return rows.filter(self.of_games(games) if games else self.of_id(found))

    def of_player(self, player_id: UUID) -> Q:
        return Q(player_id=player_id)

    def of_games(self, games: list[Game]) -> Q:
        """The rows to show for a link to a game, or to the duel of two."""
        return Q(game_id__in=[game.id for game in games])

    def of_id(self, found: UUID) -> Q:
        return self.of_player(found)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)
        context = {"title": title, "about": self.about, "most_listed": MOST_LISTED}
        return super().changelist_view(request, context | (extra_context or {}))

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_object(request, object_id)
        context = self.admin_site.each_context(request)
        if row is None:
            return TemplateResponse(request, "moderation/gone.html", context | {"title": "Not found"}, status=404)
        return self.respond(request, row, context)

    def respond(self, request: HttpRequest, row: Any, context: dict[str, Any]) -> HttpResponse:
        return TemplateResponse(request, self.page_template, context | self.page(row, cast(User, request.user)))

    def page(self, row: Any, viewer: User) -> dict[str, Any]:
        raise NotImplementedError
