"""All of an account's data. It holds no secret: no hash, no token, and no seed that is not yet public."""

from itertools import islice
from typing import Annotated, cast

import msgspec
from django.db.models import Q
from msgspec import Struct
from msgspec.structs import asdict

from accounts.models import User
from accounts.shapes import TokenShape, UserShape, show_token, show_user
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
from duel2048.lobby.models import Invite
from duel2048.lobby.shapes import InviteShape, show_invite
from duel2048.moderation.personal import ModerationActShape, acts_on, reports_by
from duel2048.moderation.reports import ReportShape
from leaderboard.personal import ResultShape, results_of
from leaderboard.stats import StatsShape, stats_of

ROWS_PER_READ = 200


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
    tokens: Annotated[list[TokenShape], about("Its tokens, without their secrets.")]
    games: Annotated[list[ExportedGameShape], about("Its games, solo and in duels, with every input.")]
    duels: Annotated[list[DuelShape], about("Its duels.")]
    invites: Annotated[list[InviteShape], about("The invites that it made or that name it.")]
    results: Annotated[list[ResultShape], about("All that its games offered to a leaderboard.")]
    reports: Annotated[list[ReportShape], about("The reports that it sent.")]
    moderation: Annotated[list[ModerationActShape], about("What moderators did to it.")]


def export(user: User) -> ExportShape:
    """Every list is oldest first. The result is for encoding only: its games are JSON already."""
    rates.spend("exports_per_account", user.id)
    now, duels = clock.now(), _duels(user)  # first, since reading an overdue duel ends it
    invites = Invite.objects.filter(Q(host=user) | Q(to=user)).select_related("host", "to")
    return ExportShape(
        exported_at=stamp(now),
        user=_account(user),
        stats=stats_of(user),
        tokens=[show_token(token) for token in user.tokens.order_by("created_at")],
        games=[_game(row) for row in user.games.order_by("created_at").iterator(ROWS_PER_READ)],
        duels=duels,
        invites=[show_invite(invite, now) for invite in invites.order_by("created_at")],
        results=results_of(user),
        reports=reports_by(user),
        moderation=acts_on(user),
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


def _game(row: Game) -> ExportedGameShape:
    inputs = log.read(row)
    game = ExportedGameShape(
        **asdict(show_game(state_of(row))),
        format=replays.FORMAT,
        size=row.size,
        actions=[entry.action for entry in inputs],
        times_ms=[entry.ms for entry in inputs],
    )
    # As JSON, an input takes a third of the memory that it does as objects.
    return cast(ExportedGameShape, msgspec.Raw(msgspec.json.encode(game)))


def _duels(user: User) -> list[DuelShape]:
    ids = iter(reading.seats_taken_by(user.id).order_by("created_at").values_list("duel_id", flat=True))
    duels: list[DuelShape] = []
    while batch := list(islice(ids, ROWS_PER_READ)):
        duels += [show_duel(seated, user.id) for seated in reading.read_many(batch)]
    return duels
