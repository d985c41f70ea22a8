"""Bringing what a guest has into an account that already exists. Each app's `personal.py` decides what comes."""

from datetime import datetime

import msgspec
from django.db import transaction

from accounts import tokens
from accounts.locking import can_play, lock_accounts
from accounts.models import Adoption, Token, User
from accounts.personal import AdoptionShape, Handover
from duel2048.common import clock
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import rates
from duel2048.duels import creating
from duel2048.lifecycle import personal
from duel2048.lobby.leaving import leave_everything


def adopt(caller: Token, guest_secret: str, *, games: bool = True, preview: bool = False) -> AdoptionShape:
    """The guest is deleted. Without `games` it keeps those and its name, and is only signed out. Safe to repeat.

    A preview does the same and rolls it back, so it cannot differ from the real thing.
    """
    if caller.user.guest:
        raise Refused("forbidden", "Only a registered account can adopt a guest.")
    rates.spend("adoptions_per_account", caller.user_id)
    digest = tokens.digest_of(guest_secret)
    holder = Token.objects.filter(digest=digest, name="", user__guest=True).values_list("user_id", flat=True)
    guest_ids = list(holder)
    for guest_id in guest_ids:
        personal.settle(guest_id)
    with transaction.atomic():
        users, now = lock_accounts([caller.user_id, *guest_ids]), clock.now()
        account = tokens.lock_holder(caller)
        if earlier := account.adoptions.filter(digest=digest).first():
            return msgspec.convert(earlier.summary, AdoptionShape)
        still_guest = holder.first()  # again, now that it cannot register or be adopted
        if not (guest := users.get(still_guest) if still_guest else None):
            raise invalid("guest_token", "This is not the token that a guest signed in with.")
        if games:
            _require_fit(guest, account, now)
        if not preview and creating.busy_among(guest.id):
            raise Refused("player_busy", "The guest is in an unfinished duel.")
        handover = Handover(guest, account, now, AdoptionShape())
        for app in personal.APPS:
            if games or not app.with_games:
                app.hand_over(handover)
        if preview:
            transaction.set_rollback(True)
            return handover.summary
        Adoption.objects.create(digest=digest, user=account, guest=guest, summary=msgspec.to_builtins(handover.summary))
        if games:
            personal.erase(guest)
    leave_everything(guest.id)
    return handover.summary


def _require_fit(guest: User, account: User, now: datetime) -> None:
    if not can_play(guest, now):
        raise invalid("guest_token", "That guest is banned.")
    if guest.bot and not account.bot:
        raise invalid("guest_token", "That guest is marked as a bot, so only a bot can adopt it.")
