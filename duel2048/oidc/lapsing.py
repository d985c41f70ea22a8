"""A provider does not say when it removes someone, so what a sign-in gave lasts only while the person keeps it up."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import tokens
from accounts.locking import lock_accounts
from accounts.models import Token
from duel2048.common import clock, days
from duel2048.duels.creating import busy_among
from duel2048.oidc.models import Identity

LOGIN_LASTS = timedelta(days=7)
# Since the owner last signed in. It is longer, so that a weekly sign-in keeps them.
NAMED_TOKENS_LAST = timedelta(days=30)
TIME_TO_FINISH_A_DUEL = timedelta(days=1)


def revoke_lapsed() -> None:
    if not settings.OIDC_ISSUER:  # nobody could sign in again
        return
    now = clock.now()
    for user_id in list(_lapsed(now).values_list("user_id", flat=True).distinct()):
        _revoke_from(user_id, now)


@transaction.atomic
def _revoke_from(user_id: UUID, now: datetime) -> None:
    lock_accounts([user_id])
    as_of = now - TIME_TO_FINISH_A_DUEL if busy_among(user_id) else now
    tokens.revoke(user_id, _lapsed(as_of).filter(user_id=user_id))


def _lapsed(now: datetime) -> QuerySet[Token]:
    """They lapse at the host's midnight, and not in the same lesson a week later."""
    midnight = days.start_of(days.day_of(now))
    # An account that the host has given a password does not depend on the provider.
    dependent = Identity.objects.filter(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
    absent = dependent.filter(signed_in_at__lt=midnight - NAMED_TOKENS_LAST)
    old = Q(name="", created_at__lt=midnight - LOGIN_LASTS) | Q(user__in=absent.values("user"))
    return Token.objects.filter(old, user__in=dependent.values("user"))
