"""All of an account's data. It holds no secret: no hash, no token, and no seed that is not yet public."""

from collections.abc import Iterator
from itertools import starmap
from typing import Annotated

from django.db.models import Q
from msgspec import Struct
from msgspec.structs import asdict

from accounts.models import User
from accounts.shapes import TokenShape, UserShape, show_token, show_user
from duel2048.arenas.personal import ArenaEntryShape, show_entry
from duel2048.arenas.reading import hosted_or_entered
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.limits import rates
from duel2048.duels import reading
from duel2048.duels.shapes import DuelShape, show_duel
from duel2048.engine.game import Action
from duel2048.games import log, replays
from duel2048.games.models import Game
from duel2048.games.shapes import GameShape, show_game
from duel2048.games.state import state_of
from duel2048.lifecycle.streaming import as_json, each, pages
from duel2048.lobby.models import Invite
from duel2048.lobby.shapes import InviteShape, show_invite
from duel2048.moderation.personal import ModerationActShape, acts_on, show_act
from duel2048.moderation.reports import ReportShape, show_report
from duel2048.people import blocks, follows, preferences
from duel2048.people.shapes import PreferencesShape, TieShape, show_preferences, show_tie
from leaderboard.personal import ResultShape, results_of, show_result
from leaderboard.stats import StatsShape, stats_of


class AccountShape(UserShape):
    """A player, with what only an export shows."""

    email: Annotated[str | None, about("The address for password resets, or null.")]
    created_at: Annotated[Timestamp, about("When the account was made.")]
    staff: Annotated[bool, about("Whether it may enter the admin.")]
    rating_mu: Annotated[float, about("The rating model's estimate of skill, from which `rating` is scaled.")]
    rating_sigma: Annotated[float, about("The model's uncertainty about that estimate.")]
    rated_duels: Annotated[int, about("How many rated duels it has finished.")]


class ExportedGameShape(GameShape):
    """A game with its inputs. Once it has a `seed`, `duel2048 verify` can check it."""

    format: Annotated[int, about("The version of the replay format: 1.")]
    size: Annotated[int, about("The board's width and height.")]
    actions: Annotated[list[Action], about("Every input, in order.")]
    times_ms: Annotated[
        list[int],
        about("When each input was stored, in milliseconds since the duel's `starts_at` or a solo `created_at`."),
    ]


class ExportShape(Struct):
    """All of an account's data. Every list is oldest first."""

    exported_at: Annotated[Timestamp, about("When this was made.")]
    user: Annotated[AccountShape, about("The account.")]
    stats: Annotated[StatsShape, about("Totals over the account's games and duels.")]
    preferences: Annotated[PreferencesShape, about("Who may challenge it.")]
    tokens: Annotated[list[TokenShape], about("Its tokens, without their secrets.")]
    games: Annotated[list[ExportedGameShape], about("Its games, solo and in duels, with every input.")]
    duels: Annotated[list[DuelShape], about("Its duels.")]
    invites: Annotated[list[InviteShape], about("The invites that it made or that name it.")]
    following: Annotated[list[TieShape], about("The players whom it follows.")]
    blocks: Annotated[list[TieShape], about("The players whom it has blocked.")]
    arenas: Annotated[list[ArenaEntryShape], about("The arenas that it hosts or has entered.")]
    results: Annotated[list[ResultShape], about("All that its games offered to a leaderboard.")]
    reports: Annotated[list[ReportShape], about("The reports that it sent.")]
    moderation: Annotated[list[ModerationActShape], about("What moderators did to it.")]


def export(user: User) -> Iterator[bytes]:
    """An `ExportShape` as JSON, in pieces. Its lists are read as the pieces are asked for."""
    rates.spend("exports_per_account", user.id)
    reading.settle_overdue_of(user.id)
    now = clock.now()
    invites = Invite.objects.filter(Q(host=user) | Q(to=user)).select_related("host", "to")
    return as_json(
        {
            "exported_at": stamp(now),
            "user": _account(user),
            "stats": stats_of(user),
            "preferences": show_preferences(preferences.of(user.id)),
        },
        {
            "tokens": map(show_token, each(user.tokens.all(), "created_at")),
            "games": starmap(_game, log.read_many(each(user.games.all(), "created_at"))),
            "duels": _duels(user),
            "invites": (show_invite(invite, now) for invite in each(invites, "created_at")),
            "following": map(show_tie, each(follows.made_by(user.id), "created_at")),
            "blocks": map(show_tie, each(blocks.made_by(user.id), "created_at")),
            "arenas": (show_entry(arena, user, now) for arena in each(hosted_or_entered(user.id), "created_at")),
            "results": map(show_result, each(results_of(user), "id")),
            "reports": map(show_report, each(user.reports_filed.all(), "created_at")),
            "moderation": map(show_act, each(acts_on(user), "id")),
        },
    )


def _account(user: User) -> AccountShape:
    return AccountShape(
        **asdict(show_user(user)),
        email=user.email or None,
        created_at=stamp(user.created_at),
        staff=user.is_staff,
        rating_mu=user.rating_mu,
        rating_sigma=user.rating_sigma,
        rated_duels=user.rated_duels,
    )


def _game(row: Game, inputs: bytes) -> ExportedGameShape:
    actions, times_ms = log.columns(inputs)
    return ExportedGameShape(
        **asdict(show_game(state_of(row))),
        format=replays.FORMAT,
        size=row.size,
        actions=actions,
        times_ms=times_ms,
    )


def _duels(user: User) -> Iterator[DuelShape]:
    for seats in pages(reading.seats_taken_by(user.id), "created_at"):
        for seated in reading.read_many([seat.duel_id for seat in seats]):
            yield show_duel(seated, user.id)
