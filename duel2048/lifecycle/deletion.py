"""Deleting an account. Its row stays, with no name, so that opponents keep their duels."""

from uuid import UUID

from django.db import transaction

from accounts import changes, logins, tokens
from accounts.models import Token, User
from duel2048.arenas import personal as arenas
from duel2048.common.errors import invalid
from duel2048.lobby.leaving import leave_everything
from duel2048.moderation import personal as moderation
from duel2048.people import personal as people
from duel2048.play import solo
from leaderboard import record

GAMES_PER_BATCH = 100


def delete_account(caller: Token, password: str | None, address: str) -> None:
    """A guest needs no password."""
    if not caller.user.guest:
        if not password:
            raise invalid("password", "The account's password is needed to delete it.")
        logins.confirm_password(caller.user, password, address)
    with transaction.atomic():
        erase(changes.lock_confirmed(caller, even_if_banned=True))
    leave_everything(caller.user_id)
    delete_solo_games(caller.user_id)


def erase(user: User) -> None:
    """Remove all that names the player, and every way in. The caller holds the account's lock."""
    record.forget_player(user.id)
    moderation.forget_player(user.id)
    people.forget_player(user.id)
    tokens.revoke(user.id, user.tokens.all())
    user.grants.all().delete()
    user.adoptions.all().delete()
    user.groups.clear()
    user.user_permissions.clear()
    user.username, user.email, user.last_login, user.deleted = None, "", None, True
    user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
    arenas.forget_player(user)


def delete_solo_games(user_id: UUID) -> None:
    """In batches, as a bot can have very many. If it is cut short, clearing finishes the work."""
    games = solo.games_of(user_id)
    while batch := list(games.values_list("id", flat=True)[:GAMES_PER_BATCH]):
        games.filter(id__in=batch).delete()
