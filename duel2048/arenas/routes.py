"""The routes of arenas."""

from typing import Any, cast
from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.fields import OneOf, WantedRules
from duel2048.api.paging import Page, PageQuery, newest_first, next_link
from duel2048.api.resource import Csv, Resource, operation
from duel2048.arenas import codes, downloads, formats, hosting, reading, spreadsheet
from duel2048.arenas.kinds import show_in_arena
from duel2048.arenas.models import Arena
from duel2048.arenas.shapes import ArenaShape, RoundShape, StandingShape, show_arena, show_rounds, show_standing
from duel2048.common import clock, cursors, links
from duel2048.common.errors import Code
from duel2048.common.limits import LIMITS
from duel2048.duels import terms
from duel2048.duels.reading import read_many
from duel2048.duels.shapes import DuelShape
from duel2048.engine.modes import MODES

# A page of rounds has fewer than its `limit` if they would have more pairings than this.
PAIRINGS_PER_PAGE = 1000
HOSTS_REFUSALS: tuple[Code, ...] = ("not_found", "forbidden", "arena_closed")
DOWNLOAD_REFUSALS: tuple[Code, ...] = ("not_found", "limit_reached")


class NewArena(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LIMITS.arena_name_chars, help_text="One line of plain text.")
    format = OneOf(formats.NAMES, help_text="How it pairs its players. The default is `arena`.")
    minutes = serializers.IntegerField(
        min_value=1,
        max_value=hosting.LONGEST_MINUTES,
        required=False,
        allow_null=True,
        help_text="How long it pairs. The format `arena` needs it, and the others take none.",
    )
    rounds = serializers.IntegerField(
        min_value=1,
        max_value=hosting.MOST_ROUNDS,
        required=False,
        allow_null=True,
        help_text="Only for `swiss`. The default is enough to leave one winner.",
    )
    starts_at = serializers.DateTimeField(
        required=False,
        allow_null=True,
        help_text="At most 30 days on. With none, an `arena` starts now, and its host starts any other.",
    )
    mode = OneOf(MODES, allow_null=True, help_text="The rules by name. The default is `classic`.")
    rules = WantedRules(required=False, allow_null=True, help_text="Any other rules, in place of `mode`.")
    listed = serializers.BooleanField(
        required=False, help_text="Put it in the public list, and its duels in the feeds. The default is false."
    )
    bots = serializers.BooleanField(required=False, help_text="Make it an arena for bots. The default is for people.")


class ArenaChanges(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LIMITS.arena_name_chars, required=False, help_text="Its new name.")
    starts_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="Only before the start. Null is as none is for a new arena."
    )
    minutes = serializers.IntegerField(
        min_value=1,
        max_value=hosting.LONGEST_MINUTES,
        required=False,
        help_text="Its whole length, from its start. Only for the format `arena`.",
    )
    entry = OneOf(["open", "closed"], help_text="Whether it takes new players. Those who have entered play on.")


class RoundsQuery(PageQuery):
    round = serializers.IntegerField(min_value=1, max_value=100, required=False, help_text="Only this round.")


class ArenasQuery(PageQuery):
    status = OneOf(Arena.Status.values, help_text="Only those of this status.")
    mine = serializers.BooleanField(default=False, help_text="List those that you host or have entered instead.")


class StandingsQuery(PageQuery):
    around = serializers.CharField(
        max_length=100,
        required=False,
        help_text="A username or a user's id: gives the page with that player in the middle.",
    )


class ArenaDuelsQuery(PageQuery):
    live = serializers.BooleanField(default=False, help_text="Only those that are not over.")


class Arenas(Resource):
    @operation("list_arenas", "public", {200: Page[ArenaShape]}, query=ArenasQuery, refusals=("forbidden",))
    def get(self, request: Request) -> Response:
        """List the listed arenas, newest first, or your own.

        Your own need a token.
        """
        arenas = reading.hosted_or_entered(self.player.id) if self.query["mine"] else reading.listed()
        if status := self.query.get("status"):
            arenas = arenas.filter(status=status)
        now = clock.now()
        return Response(newest_first(self, arenas, lambda rows: [show_arena(row, self.reader_id, now) for row in rows]))

    @operation("create_arena", "organise", {201: ArenaShape}, body=NewArena, refusals=("forbidden", "limit_reached"))
    def post(self, request: Request) -> Response:
        """Make an arena.

        Only a registered account can. Players enter it with `PUT /queue`, and so may its host.
        """
        body = self.body
        chosen = terms.choose(body.get("mode"), body.get("rules"))
        plan = hosting.Plan(**{name: body[name] for name in hosting.Plan._fields if body.get(name) is not None})
        listed, bots = body.get("listed", False), body.get("bots", False)
        arena = hosting.create(self.player.id, body["name"], plan, chosen, listed=listed, bots=bots)
        return Response(show_arena(arena, self.player.id, clock.now()), 201)


class OneArena(Resource):
    @operation("get_arena", "public", {200: ArenaShape}, refusals=("not_found",))
    def get(self, request: Request, id: UUID) -> Response:
        """Read an arena."""
        return Response(show_arena(reading.find(id), self.reader_id, clock.now()))

    @operation("change_arena", "organise", {200: ArenaShape}, body=ArenaChanges, refusals=HOSTS_REFUSALS)
    def patch(self, request: Request, id: UUID) -> Response:
        """Rename your arena, move its start, change its length, or close its entry.

        Only the name can change once it is over, and not one that a moderator chose.
        """
        arena = hosting.change(id, self.player.id, cast(hosting.Changes, self.body))
        return Response(show_arena(arena, self.player.id, clock.now()))

    @operation("end_arena", "organise", {200: ArenaShape}, refusals=("not_found", "forbidden"))
    def delete(self, request: Request, id: UUID) -> Response:
        """Cancel your arena before its start, or close it early after.

        Duels under way still count, and it is `finished` when the last has ended. Safe to repeat.
        """
        return Response(show_arena(hosting.end(id, self.player.id), self.player.id, clock.now()))


class ArenaByCode(Resource):
    @operation("find_arena", "public", {200: ArenaShape}, refusals=("not_found",))
    def get(self, request: Request, code: str) -> Response:
        """Find an arena by its code.

        Case, spaces and hyphens make no difference. Wrong codes are limited for each address.
        """
        return Response(show_arena(codes.find(code, self.address), self.reader_id, clock.now()))


class Start(Resource):
    @operation("start_arena", "organise", {200: ArenaShape}, refusals=(*HOSTS_REFUSALS, "invalid"), work="start")
    def post(self, request: Request, id: UUID) -> Response:
        """Start your arena now.

        A format in rounds is `invalid` until two players have entered. Safe to repeat.
        """
        return Response(show_arena(hosting.start(id, self.player.id), self.player.id, clock.now()))


class Rounds(Resource):
    @operation("list_arena_rounds", "public", {200: Page[RoundShape]}, query=RoundsQuery, refusals=("not_found",))
    def get(self, request: Request, id: UUID) -> Response:
        """List the rounds that have begun, oldest first.

        The format `arena` has none. A page of a large tournament has fewer than `limit`.
        """
        arena = reading.find(id)
        if number := self.query.get("round"):
            return Response(Page(show_rounds(reading.pairings_of(arena, range(number, number + 1))), None))
        (after,) = cursors.read(self.query["cursor"], int) if "cursor" in self.query else (0,)
        fitting = PAIRINGS_PER_PAGE // (arena.standings.exclude(seed=None).count() // 2 + 1)
        last = min(after + min(self.query["limit"], fitting), arena.round)
        link = next_link(request, cursors.write(last)) if last < arena.round else None
        return Response(Page(show_rounds(reading.pairings_of(arena, range(after + 1, last + 1))), link))


class Standings(Resource):
    @operation("list_standings", "public", {200: Page[StandingShape]}, query=StandingsQuery, refusals=("not_found",))
    def get(self, request: Request, id: UUID) -> Response:
        """Read an arena's standings, best first.

        `around` gives an empty list for a player with no row. While the arena runs, a player who moves between two
        pages can be on neither.
        """
        arena, limit, below = reading.find(id), self.query["limit"], None
        if "cursor" in self.query:
            (below,) = cursors.read(self.query["cursor"], int)
        elif "around" in self.query:
            standing = reading.standing_of(arena, self.query["around"])
            if standing is None:
                return Response(Page([], None))
            below = reading.start_around(arena, standing, limit)
        rows = reading.best(arena, limit + 1, clock.now(), below)
        link = (
            next_link(request, cursors.write(rows[limit - 1].standing.merit), ["around"]) if len(rows) > limit else None
        )
        return Response(Page(list(map(show_standing, rows[:limit])), link))


class StandingsFile(Resource):
    @operation("download_standings", "public", {200: Csv}, refusals=("not_found",), work="heavy")
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Download all of an arena's standings, for a spreadsheet.

        It is UTF-8 with a byte order mark. `name` is the nickname, or else the username. A name that starts like a
        formula gets a `'` before it, and one that would be read as a number or a date is written as `="007"`.
        """
        return spreadsheet.standings(reading.find(id))


class ArenaDuels(Resource):
    @operation("list_arena_duels", "public", {200: Page[DuelShape]}, query=ArenaDuelsQuery, refusals=("not_found",))
    def get(self, request: Request, id: UUID) -> Response:
        """List an arena's duels, newest first."""
        duels = reading.find(id).duels.all()
        duels = duels.filter(finished_at=None) if self.query["live"] else duels
        return Response(newest_first(self, duels, lambda rows: self._show([row.id for row in rows])))

    def _show(self, ids: list[UUID]) -> list[DuelShape]:
        return [show_in_arena(seated, self.reader_id) for seated in read_many(ids)]


class DuelsFile(Resource):
    @operation("download_arena_duels", "public", {200: Csv}, refusals=DOWNLOAD_REFUSALS, work="download")
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Download all of an arena's duels, oldest first, for a spreadsheet.

        Names are written as `name` is in the standings' file. Past `duels_per_download`, list its duels instead.
        """
        return downloads.duels_table(reading.find(id))


class ReplaysFile(Resource):
    @operation(
        "download_arena_replays",
        "public",
        {200: downloads.ArenaReplaysShape},
        refusals=DOWNLOAD_REFUSALS,
        work="download",
    )
    def get(self, request: Request, id: UUID) -> StreamingHttpResponse:
        """Download all of an arena's duels and replays, as one file.

        `duel2048 verify` can check each of `replays`. Past `duels_per_download` or `inputs_per_download`, list its
        duels instead, and read each game's replay.
        """
        arena = reading.find(id)
        pieces = (links.complete_reply(piece, request) for piece in downloads.replays(arena))
        return StreamingHttpResponse(pieces, "application/json", headers=spreadsheet.attached(arena, "replays.json"))


class ArenaPlayer(Resource):
    @operation("remove_arena_player", "organise", {204: None}, refusals=("not_found", "forbidden"))
    def delete(self, request: Request, id: UUID, username: str) -> Response:
        """Remove a player from your arena for good.

        Name them by their username or their user's id. Their opponents keep their points. Safe to repeat.
        """
        hosting.remove(id, self.player.id, username)
        return Response(status=204)


urlpatterns = [
    path("arenas", Arenas.as_view()),
    path("arenas/codes/<str:code>", ArenaByCode.as_view()),
    path("arenas/<uuid:id>", OneArena.as_view()),
    path("arenas/<uuid:id>/start", Start.as_view()),
    path("arenas/<uuid:id>/rounds", Rounds.as_view()),
    path("arenas/<uuid:id>/standings", Standings.as_view()),
    path("arenas/<uuid:id>/standings.csv", StandingsFile.as_view()),
    path("arenas/<uuid:id>/duels", ArenaDuels.as_view()),
    path("arenas/<uuid:id>/duels.csv", DuelsFile.as_view()),
    path("arenas/<uuid:id>/replays.json", ReplaysFile.as_view()),
    path("arenas/<uuid:id>/players/<str:username>", ArenaPlayer.as_view()),
]
