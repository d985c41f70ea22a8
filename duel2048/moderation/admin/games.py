from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from accounts.models import User
from duel2048.analysis import asking
from duel2048.engine.analysis.results import Analysis
from duel2048.engine.board import best_tile
from duel2048.games import log as inputs_log
from duel2048.games.models import Game
from duel2048.games.replays import has_replay
from duel2048.games.state import rules_of
from duel2048.moderation.admin import log, wording
from duel2048.moderation.admin.asking import in_bulk
from duel2048.moderation.admin.listing import Listing, Rows, choice
from duel2048.moderation.models import Act
from duel2048.moderation.replaying import play_again
from leaderboard import corrections
from leaderboard.models import Exclusion

STANDING = choice(
    "standing",
    "standing",
    {"any": ("Any", Q()), "hidden": ("Hidden", Q(exclusions__cause=Exclusion.Cause.HIDDEN))},
)
# One character for each power of two, which `parseInt(character, 36)` reads.
_DIGITS = bytes.maketrans(bytes(range(36)), b"0123456789abcdefghijklmnopqrstuvwxyz")


class GameAdmin(Listing):
    about = "Every game, newest first. Watch one, or hide and restore several at once."
    page_template = "moderation/game.html"
    list_display = ["kind", "of", "points", "move_count", "standing", "started"]
    list_filter = [STANDING]
    list_select_related = ["player"]
    ordering = ["-created_at"]
    search_help_text = "Type a player's whole username, or paste a link to a replay."
    actions = [in_bulk("hide", "Hide the chosen games"), in_bulk("restore", "Restore the chosen games")]

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).prefetch_related("exclusions")

    def of_games(self, games: list[Game]) -> Q:
        return Q(id__in=[game.id for game in games])

    @admin.display(description="Game")
    def kind(self, game: Game) -> str:
        return wording.game_kind(game)

    @admin.display(description="Player")
    def of(self, game: Game) -> str:
        return wording.player(game.player)

    @admin.display(description="Score")
    def points(self, game: Game) -> str:
        return f"{game.score:,}"

    @admin.display(description="Moves")
    def move_count(self, game: Game) -> str:
        return f"{game.moves:,}"

    @admin.display(description="Standing")
    def standing(self, game: Game) -> str:
        return wording.game_standing(game)

    @admin.display(description="Started (UTC)")
    def started(self, game: Game) -> str:
        return wording.when(game.created_at)

    def page(self, row: Game, viewer: User) -> dict[str, Any]:
        return replay_context(row, viewer) | {
            "title": f"{wording.game_kind(row)} by {row.player}",
            "cases": row.cases.order_by("-created_at")[:10],
            "acts": log.latest(Act.objects.filter(target=row.id)),
        }


def replay_context(game: Game, viewer: User) -> dict[str, Any]:
    inputs = inputs_log.read(game) if _may_watch(viewer, game) else None
    return {
        "game": game,
        "hidden": corrections.is_hidden(game),
        "rules": wording.rules(rules_of(game)),
        "best_tile": best_tile(bytes(game.board)),
    } | ({} if inputs is None else {"frames": _frames(game, inputs), **_analysis(game)})


def _may_watch(viewer: User, game: Game) -> bool:
    """A moderator may be playing too, so they are shown no tile that could still help them."""
    if has_replay(game):
        return True
    own = viewer.games.filter(daily=game.daily, second_try=False)
    return game.daily is not None and own.filter(finished_at__isnull=False).exists()


def _analysis(game: Game) -> dict[str, Any]:
    """The page asks again while it is worked out. Nobody has one of a game that is still secret."""
    if not has_replay(game):
        return {}
    stored = asking.await_analysis(game)
    return {"analysis": Analysis.of(stored.model, asking.totals_of(stored))} if stored else {"analysing": True}


def _frames(game: Game, inputs: list[inputs_log.Input]) -> dict[str, Any]:
    """Each position, worked out here so that the page needs neither the seed nor the rules."""
    boards, scores, moves = [], [], []
    for position, _ in play_again(game, inputs):
        boards.append(position.board)
        scores.append(position.score)
        moves.append(position.moves)
    return {
        "size": game.size,
        "boards": b"".join(boards).translate(_DIGITS).decode(),
        "scores": scores,
        "moves": moves,
        "actions": "".join("z" if action == "undo" else action[0] for action, _ in inputs),
        "times": [entry.ms for entry in inputs],
        "agrees": (boards[-1], scores[-1]) == (bytes(game.board), game.score),
    }
