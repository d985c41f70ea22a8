"""The networks that accounts play from, as keyed hashes. They are for a moderator to see, and never raise a flag."""

from datetime import date, timedelta
from functools import lru_cache
from uuid import UUID

from django.db.models import Max, QuerySet

from accounts.models import Address, User
from duel2048.common import clock
from duel2048.common.database import sql
from duel2048.common.limits import rates

KEPT_DAYS = 30
LATEST_COMPARED = 50  # of one account's addresses

_NOTE = """
    INSERT INTO accounts_address (user_id, key, day) SELECT id, %s, %s FROM accounts_user WHERE id = %s AND NOT deleted
    ON CONFLICT DO NOTHING
"""


def note(user_id: UUID, address: str) -> None:
    """The account has started a game, or joined a queue, from there."""
    _note(user_id, rates.key_of("plays from", address), clock.now().date())


@lru_cache(maxsize=20_000)  # a waiting player asks every two seconds
def _note(user_id: UUID, key: UUID, day: date) -> None:
    sql.run(_NOTE, [key, day, user_id])


def sharing_with(user: User) -> QuerySet[User]:
    """Other accounts that have played from one of its addresses, the newest first."""
    own = user.addresses.values("key").annotate(last=Max("day")).order_by("-last").values_list("key", flat=True)
    others = Address.objects.filter(key__in=list(own[:LATEST_COMPARED])).exclude(user=user)
    return User.objects.filter(id__in=others.values("user")).order_by("-created_at")


def hand_over(guest: User, account: User) -> None:
    copies = [Address(user=account, key=row.key, day=row.day) for row in guest.addresses.all()]
    Address.objects.bulk_create(copies, ignore_conflicts=True)
    guest.addresses.all().delete()


def forget_old() -> None:
    Address.objects.filter(day__lte=clock.now().date() - timedelta(KEPT_DAYS)).delete()
