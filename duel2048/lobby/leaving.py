"""Taking an account out of play, after a ban or a deletion."""

from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts
from duel2048.common import clock
from duel2048.duels import actions, offers, reading
from duel2048.lobby import invites, tickets


def leave_everything(user_id: UUID) -> None:
    """Resign the account's duel, drop its ticket and invites, and close its rematches. Safe to repeat.

    Call it once the ban or deletion is committed: resigning locks the opponent's account too.
    """
    if seated := reading.unfinished_duel(user_id):
        actions.resign(seated.duel.id, user_id)
    with transaction.atomic():
        lock_accounts([user_id])
        now = clock.database_now()
        invites.cancel_all(user_id, now)
        offers.close_all(user_id, now)
        tickets.drop([user_id])
