"""Exporting and deleting an account, by what each app says that it holds."""

from collections.abc import Iterator
from typing import Annotated, Any, cast
from uuid import UUID

from django.db import transaction
from msgspec import defstruct

from accounts import logins
from accounts import personal as accounts
from accounts.models import Token, User
from accounts.personal import Section
from duel2048.analysis import personal as analysis
from duel2048.arenas import personal as arenas
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.errors import invalid
from duel2048.common.limits import rates
from duel2048.common.streaming import as_json
from duel2048.duels import personal as duels
from duel2048.lobby import personal as lobby
from duel2048.lobby.leaving import leave_everything
from duel2048.moderation import personal as moderation
from duel2048.oidc import identities
from duel2048.oidc import personal as oidc
from duel2048.people import personal as people
from duel2048.play import personal as play
from duel2048.play import solo
from leaderboard import personal as leaderboard

# Each runs after those that it builds on, and arenas are locked last.
APPS = (
    accounts.DATA,
    oidc.DATA,
    play.DATA,
    analysis.DATA,
    leaderboard.DATA,
    people.DATA,
    duels.DATA,
    lobby.DATA,
    arenas.DATA,
    moderation.DATA,
)
GAMES_PER_BATCH = 100

_SECTIONS = (
    Section("exported_at", clock.Timestamp, "When this was made.", lambda user: clock.stamp(clock.now())),
    *(section for app in APPS for section in app.export),
)
ExportShape = defstruct(
    "ExportShape",
    [(section.name, cast(Any, Annotated)[section.shape, about(section.about)]) for section in _SECTIONS],
    namespace={"__doc__": "All of an account's data. Every list is oldest first."},
    module=__name__,
)


def export(user: User) -> Iterator[bytes]:
    """An `ExportShape` as JSON, in pieces. It holds no hash, no token, and no seed that is not yet public."""
    rates.spend("exports_per_account", user.id)
    settle(user.id)
    return as_json({section.name: section.read(user) for section in _SECTIONS})


def settle(user_id: UUID) -> None:
    for app in APPS:
        app.settle(user_id)


def delete_account(caller: Token, password: str | None, address: str, confirmation: str | None = None) -> None:
    """Its row stays, with no name, so that opponents keep their duels. A guest needs no password."""
    if confirmation:
        identities.check_confirmation(caller.user, confirmation)
    elif not caller.user.guest:
        if not caller.user.has_usable_password():
            raise invalid("confirmation", "This account has no password. Delete it on the account page.")
        if not password:
            raise invalid("password", "The account's password is needed to delete it.")
        logins.confirm_password(caller.user, password, address)
    with transaction.atomic():
        user = logins.lock_confirmed(caller, even_if_banned=True)
        adopted = list(User.objects.filter(id__in=user.adoptions.values("guest_id"), deleted=True))
        for each in (user, *adopted):
            erase(each)
    leave_everything(caller.user_id)
    delete_solo_games(caller.user_id)


def erase(user: User) -> None:
    """Remove all that names the player, and every way in. The caller holds the account's lock."""
    for app in APPS:
        app.erase(user)


def delete_solo_games(user_id: UUID) -> None:
    """In batches, as a bot can have very many. If it is cut short, clearing finishes the work."""
    games = solo.games_of(user_id)
    while batch := list(games.values_list("id", flat=True)[:GAMES_PER_BATCH]):
        games.filter(id__in=batch).delete()
