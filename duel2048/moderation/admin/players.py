from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q
from django.db.models.functions import Now

from accounts import scopes, tokens
from accounts.models import User
from duel2048.common import clock
from duel2048.games.models import Game
from duel2048.moderation.admin import entries, gains, log, wording
from duel2048.moderation.admin.asking import in_bulk
from duel2048.moderation.admin.listing import MOST_LISTED, Listing, Rows, choice
from duel2048.moderation.models import Act, Player
from duel2048.people import preferences, ties
from leaderboard import corrections, pages, stats

STANDING = choice(
    "standing",
    "standing",
    {
        "any": ("Any", Q()),
        "banned": ("Banned", Q(banned_until__gt=Now())),
        "staff": ("Moderators", Q(is_staff=True)),
    },
)


class PlayerAdmin(Listing):
    about = "Find an account to ban, rename or mark as a bot, or to refund its opponents."
    page_template = "moderation/player.html"
    list_display = ["name", "standing", "shown_rating", "joined"]
    list_filter = [STANDING]
    ordering = ["-created_at"]
    search_help_text = "Type a username, or part of one."
    actions = [
        in_bulk("ban", "Ban the chosen players"),
        in_bulk("unban", "Lift the chosen players' bans"),
        in_bulk("mark_bot", "Mark the chosen players as bots"),
    ]

    def of_player(self, player_id: UUID) -> Q:
        return Q(id=player_id)

    def of_games(self, games: list[Game]) -> Q:
        return Q(id__in=[game.player_id for game in games])

    def search(self, rows: Rows, term: str) -> Rows:
        """No index finds part of a name, so the table is read once, and only if no name fits whole."""
        if (found := super().search(rows, term)).exists():
            return found
        like = rows.filter(username__icontains=term).order_by().values_list("id", flat=True)
        return rows.filter(id__in=list(like[:MOST_LISTED]))

    @admin.display(description="Player")
    def name(self, player: Player) -> str:
        return str(player)

    @admin.display(description="Standing")
    def standing(self, player: Player) -> str:
        return wording.standing(player)

    @admin.display(description="Rating")
    def shown_rating(self, player: Player) -> str:
        return f"{player.rating}{' (provisional)' * player.provisional}"

    @admin.display(description="Joined (UTC)")
    def joined(self, player: Player) -> str:
        return wording.when(player.created_at)

    def page(self, row: Player, viewer: User) -> dict[str, Any]:
        return {
            "title": str(row),
            "player": row,
            "stats": stats.stats_of(row),
            "places": [
                {"board": entries.name_of(ladder), "rank": rank, "entry": entry}
                for ladder, (rank, entry) in pages.ranks_of(row, clock.now()).items()
            ],
            "following": ties.follows_by(row.id).count(),
            "followers": ties.follows_of(row.id).count(),
            "blocking": ties.blocks_by(row.id).count(),
            "blocked_by": ties.count_blockers(row.id),
            "challenges": preferences.of(row.id).challenges,
            "gains": gains.gains_of(row),
            "owed": corrections.points_lost_to(row.id),
            "games": row.games.order_by("-created_at").prefetch_related("exclusions")[:10],
            "tokens": [(token, scopes.scopes_of(token)) for token in tokens.named(row).order_by("-last_used_at")],
            "cases": row.cases.order_by("-created_at")[:10],
            "acts": log.latest(Act.objects.filter(player=row)),
        }
