"""The server's own accounts: one for each level of the house, and one for all ghosts. Nobody can sign in to them."""

from itertools import chain, count

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts import usernames
from accounts.models import User


def account(role: str) -> User:
    """It is made when it is first needed. Call it with no lock held."""
    found = User.objects.filter(house=role).exclude(house="")  # as the index has it
    if user := found.first():
        return user
    with transaction.atomic():
        usernames.lock_names()
        return found.first() or User.objects.create(
            username=_free_name(role), password=make_password(None), bot=True, house=role
        )


def _free_name(role: str) -> str:
    """A player may have taken the usual one before it was reserved."""
    usual = usernames.HOUSE_NAMES[role]
    names = chain([usual], (f"{usual}-{number}" for number in count(2)))
    return next(name for name in names if not usernames.is_taken(name))
