"""From a person at the provider to an account here, and the short-lived proofs that a browser is given on the way."""

from datetime import timedelta

from django.core import signing
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts import tokens
from accounts.locking import banned, lock_accounts
from accounts.models import User
from duel2048.common import clock
from duel2048.common.errors import invalid
from duel2048.oidc.models import Identity
from duel2048.oidc.provider import Person

NEWCOMER_LASTS = timedelta(minutes=15)  # to choose a username
CONFIRMATION_LASTS = timedelta(minutes=5)


def account_of(person: Person) -> User | None:
    """None for a newcomer. Raises `banned` for one who has deleted an account that is still banned."""
    identity = _identity_of(person).select_related("user").first()
    if identity is None:
        return None
    if identity.user.deleted and identity.user.is_banned(clock.now()):
        raise banned(identity.user)
    return None if identity.user.deleted else identity.user


@transaction.atomic
def log_in(person: Person) -> tuple[User, str] | None:
    """The account and a new token. A banned account gets one too, which is good for what a banned account may do."""
    if (known := account_of(person)) is None:
        return None
    user = lock_accounts([known.id])[known.id]
    if user.deleted:
        return None
    note_sign_in(user)
    return user, tokens.issue_for_login(user)


def note_sign_in(user: User) -> None:
    Identity.objects.filter(user=user).update(signed_in_at=clock.now())


def vouch_for(newcomer: Person) -> str:
    return signing.dumps(newcomer, salt="oidc newcomer")


def newcomer_in(proof: str) -> Person:
    try:
        person = Person(*signing.loads(proof, salt="oidc newcomer", max_age=NEWCOMER_LASTS))
    except signing.BadSignature:
        raise invalid("proof", "This sign-in has expired. Sign in again.") from None
    if account_of(person):
        raise invalid("proof", "You have an account already. Sign in again.")
    return person


def tie(user: User, person: Person) -> None:
    """In the transaction that registers the account."""
    no_longer_needed().filter(**person._asdict()).delete()
    try:
        Identity.objects.create(user=user, **person._asdict())
    except IntegrityError:  # from another tab, just now
        raise invalid("proof", "You have an account already. Sign in again.") from None


def confirmation_by(person: Person) -> str:
    """What stands in for the password of an account that has none. The person has just signed in afresh."""
    return signing.dumps(person, salt="oidc confirmation")


def check_confirmation(user: User, confirmation: str) -> None:
    try:
        person = Person(*signing.loads(confirmation, salt="oidc confirmation", max_age=CONFIRMATION_LASTS))
    except signing.BadSignature:
        raise invalid("confirmation", "That took too long. Sign in again to confirm.") from None
    if not _identity_of(person).filter(user=user).exists():
        raise invalid("confirmation", "You signed in as someone other than this account's owner.")


def no_longer_needed() -> QuerySet[Identity]:
    """A deleted account's identity is kept while its ban lasts, or deleting it would be a way out of the ban."""
    over = User.objects.filter(deleted=True).exclude(banned_until__gt=clock.now())
    return Identity.objects.filter(user__in=over)


def _identity_of(person: Person) -> QuerySet[Identity]:
    return Identity.objects.filter(issuer=person.issuer, subject=person.subject)
