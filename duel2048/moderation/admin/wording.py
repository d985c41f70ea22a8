"""Rows in plain words, and links to their pages."""

from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.models import User
from duel2048.common import clock
from duel2048.duels.models import Duel
from duel2048.engine.board import SIZE
from duel2048.engine.rules import Rules
from duel2048.games.models import Game
from duel2048.moderation.acts.log import Kind
from duel2048.moderation.acts.shapes import summary
from duel2048.moderation.models import Act, Case
from leaderboard.models import Exclusion

_ENDINGS = {
    "tile": "by reaching the goal",
    "time": "on time",
    "stuck": "with both boards stuck",
    "resigned": "by resignation",
}
_TARGETS = {
    "game": (Kind.HIDE, Kind.RESTORE),
    "duel": (Kind.VOID, Kind.REINSTATE),
    "arena": (Kind.RENAME_ARENA, Kind.UNLIST, Kind.RELIST, Kind.CANCEL, Kind.UNCANCEL),
    "case": (Kind.CLOSE, Kind.REOPEN),
}


def url_of(page: str, pk: object) -> str:
    return reverse(f"admin:moderation_{page}_change", args=[pk])


def link(page: str, pk: object, text: object) -> SafeString:
    return format_html('<a href="{}">{}</a>', url_of(page, pk), text)


def when(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def badges(*labels: tuple[str, str, object]) -> SafeString:
    """Those of (text, tone, condition) whose condition holds."""
    return format_html_join("", ' <span class="badge {1}">{0}</span>', (b[:2] for b in labels if b[2]))


def standing(user: User) -> SafeString:
    return badges(
        ("banned", "bad", user.is_banned(clock.now())),
        ("held", "bad", user.held and not user.deleted),
        ("house" if user.house else "bot", "", user.bot),
        ("guest", "", user.guest),
        ("administrator" if user.is_superuser else "moderator", "good", user.is_staff),
    )


def player(user: User | None) -> str:
    return format_html("{}{}", link("player", user.id, user), standing(user)) if user else "nobody"


def game_kind(game: Game) -> str:
    if game.daily:
        return f"Daily game of {game.daily.day} {game.daily:%b %Y}"
    kind = "Duel game" if game.duel_id else "Solo game"
    return kind if game.size == SIZE else f"{kind} on {square(game.size)}"


def square(size: int) -> str:
    return f"{size}\N{MULTIPLICATION SIGN}{size}"


def rules(rules: Rules, mode: str = "") -> str:
    clock = f" in {rules.seconds:,} seconds" if rules.seconds else ""
    return f"{square(rules.size)} to {rules.goal}{clock}{f' ({mode})' if mode else ''}"


def game_standing(game: Game) -> SafeString:
    causes = {exclusion.cause for exclusion in game.exclusions.all()}
    return badges(
        ("being played", "", not (game.finished_at if game.daily else game.revealed)),
        (f"reached {game.goal}", "good", game.won),
        ("hidden", "bad", Exclusion.Cause.HIDDEN in causes),
        ("void", "bad", Exclusion.Cause.VOIDED in causes),
    )


def pairing(duel: Duel) -> str:
    return " against ".join(str(seat.user) for seat in sorted(duel.seats.all(), key=lambda seat: seat.side))


def outcome(duel: Duel) -> str:
    if not duel.over:
        return "Not over yet"
    if duel.status == Duel.Status.ABORTED:
        who = " and ".join(str(seat.user) for seat in duel.seats.all() if seat.aborted)
        if duel.reason == "left":
            return f"Never started: {who or 'a player'} left"
        return f"Never started: {who} did not show" if who else "Never started: the server was late or down"
    winners = [seat.user for seat in duel.seats.all() if seat.user_id == duel.winner_id]
    return f"{f'{winners[0]} won' if winners else 'Drawn'} {_ENDINGS.get(duel.reason, '')}"


def duel_standing(duel: Duel) -> SafeString:
    return badges(
        ("rated", "", duel.rated),
        ("too few moves", "", duel.status == Duel.Status.FINISHED and not duel.played),
        ("interrupted", "", duel.interrupted),
        ("void", "bad", duel.voided),
    )


def target_of(act: Act) -> str:
    """A link to the game, duel, arena or case. Empty if the act was on the player."""
    pages = [page for page, kinds in _TARGETS.items() if act.kind in kinds]
    return link(pages[0], act.target, f"Open the {pages[0]}") if pages else ""


def describe(target: Any) -> str:
    """One line by which a moderator knows what they are about to act on."""
    if isinstance(target, Game):
        return f"{game_kind(target)} by {target.player}, {target.score:,} points, {when(target.created_at)}"
    if isinstance(target, Duel):
        return f"{pairing(target)}, {when(target.created_at)}"
    if isinstance(target, Case):
        return f"{target}, {when(target.created_at)}"
    if isinstance(target, Act):
        concerned = User.objects.filter(id=target.player_id).first() if target.player_id else None
        what = f"{summary(target)} ({concerned})" if concerned else summary(target)
        return f"{what}, by {target.author}, {when(target.at)}"
    return str(target)
