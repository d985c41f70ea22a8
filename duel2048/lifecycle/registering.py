"""Registering, which for a guest changes an account that has already played."""

from django.db import transaction

from accounts import signup
from accounts.models import Token, User
from duel2048.arenas import standings
from duel2048.common import clock
from duel2048.common.errors import Refused
from duel2048.games.store import stop_telling_ahead
from duel2048.lobby.models import Ticket
from duel2048.oidc import identities
from leaderboard import record


def register(application: signup.Application, caller: Token | None) -> tuple[User, str]:
    """The account and a new token. If the caller is a guest, the account is that guest's."""
    if caller is None or not caller.user.guest:
        return signup.register(application)
    if caller.name:
        raise Refused("forbidden", "A named token, or an app's, cannot register its guest.")
    with transaction.atomic():
        user, secret = signup.upgrade(caller, application)
        if user.bot:
            Ticket.objects.filter(user=user).update(bot=True)
            stop_telling_ahead(user.id)
            record.player_changed(user, clock.now())
        standings.player_changed(user, clock.now())
    return user, secret


def register_newcomer(proof: str, username: str, caller: Token | None, address: str) -> tuple[User, str]:
    """The same, for a person whom the provider has vouched for."""
    person = identities.newcomer_in(proof)
    application = signup.vet(username, None, "", False, address)
    with transaction.atomic():
        user, secret = register(application, caller)
        identities.tie(user, person)
    return user, secret
