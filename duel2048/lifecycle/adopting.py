"""Bringing a guest's solo games into an account that already exists."""

from datetime import datetime

from django.db import transaction

from accounts import tokens
from accounts.locking import can_play, lock_accounts
from accounts.models import Adoption, Token, User
from duel2048.common import clock
from duel2048.common.errors import Refused, invalid
from duel2048.duels import creating, reading
from duel2048.lifecycle.deletion import erase
from duel2048.lobby import blocking
from duel2048.lobby.leaving import leave_everything
from duel2048.moderation import personal as moderation
from duel2048.people import personal as people
from duel2048.play import solo
from leaderboard import adopting as boards


def adopt(caller: Token, guest_secret: str) -> User:
    """Gives the caller's account. The guest is deleted. Safe to repeat."""
    if caller.user.guest:
        raise Refused("forbidden", "Only a registered account can adopt a guest.")
    digest = tokens.digest_of(guest_secret)
    holder = Token.objects.filter(digest=digest, name="", user__guest=True).values_list("user_id", flat=True)
    guest_ids = list(holder)
    reading.settle_overdue_of(*guest_ids)
    with transaction.atomic():
        users, now = lock_accounts([caller.user_id, *guest_ids]), clock.now()
        account = tokens.lock_holder(caller)
        if account.adoptions.filter(digest=digest).exists():
            return account
        guest_id = holder.first()  # again, now that it cannot register or be adopted
        guest = _adoptable(users.get(guest_id) if guest_id else None, account, now)
        boards.hand_over(guest, account, now)
        moderation.hand_over(guest, account)
        solo.games_of(guest.id).update(player=account)
        people.hand_over(guest.id, account.id)
        erase(guest)
        blocking.enforce(account.id, now)
        Adoption.objects.create(digest=digest, user=account)
    leave_everything(guest.id)
    return account


def _adoptable(guest: User | None, account: User, now: datetime) -> User:
    if guest is None:
        raise invalid("guest_token", "This is not the token that a guest signed in with.")
    if not can_play(guest, now):
        raise invalid("guest_token", "That guest is banned.")
    if guest.bot and not account.bot:
        raise invalid("guest_token", "That guest is marked as a bot, so only a bot can adopt it.")
    if creating.busy_among(guest.id):
        raise Refused("player_busy", "The guest is in an unfinished duel.")
    return guest
