"""Making accounts: a guest, a registered player, or the one from the other."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from msgspec import Struct

from accounts import passwords, tokens, usernames
from accounts.models import Token, User
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import rates


class Application(Struct, frozen=True):
    """What `vet` has accepted."""

    username: str
    password_hash: str
    email: str
    bot: bool


def create_guest(address: str) -> tuple[User, str]:
    """A guest and its token."""
    rates.spend("sign_ups_per_address", address)
    try:
        return _create(_new_guest())
    except IntegrityError:  # with a million guests, one name in a million is taken
        return _create(_new_guest())


def vet(username: str, password: str | None, email: str, bot: bool, address: str) -> Application:
    """The slow half of registering, done before any lock is taken. An account of a provider's has no password."""
    try:
        usernames.validate_username(username)
    except ValidationError as error:
        raise invalid("username", *error.messages) from None
    if usernames.is_taken(username):
        raise Refused("username_taken")
    rates.spend("sign_ups_per_address", address)
    if password is None:
        return Application(username, make_password(None), email, bot)
    password_hash = passwords.hash_if_good(password, User(username=username, email=email), "password")
    return Application(username, password_hash, email, bot)


@transaction.atomic
def register(application: Application) -> tuple[User, str]:
    """A new account and its token."""
    _take_name(application.username)
    try:
        return _create(_filled(User(), application))
    except IntegrityError:
        raise Refused("username_taken") from None


@transaction.atomic
def upgrade(guest: Token, application: Application) -> tuple[User, str]:
    """Register a guest under its own id, so that it keeps its games and its token."""
    user = tokens.lock_holder(guest)
    if not user.guest:
        raise Refused("forbidden", "This guest has just been registered by another request.")
    _take_name(application.username)
    try:
        _filled(user, application).save(update_fields=["username", "password", "email", "bot", "guest"])
    except IntegrityError:
        raise Refused("username_taken") from None
    return user, tokens.issue_for_login(user)


def _take_name(username: str) -> None:
    usernames.lock_names()
    if usernames.is_taken(username):
        raise Refused("username_taken")


def _new_guest() -> User:
    return User(username=usernames.new_guest_name(), guest=True, password=UNUSABLE_PASSWORD_PREFIX)


def _filled(user: User, application: Application) -> User:
    user.username, user.password = application.username, application.password_hash
    user.email, user.guest = application.email, False
    user.bot |= application.bot  # a moderator may have marked the guest
    return user


@transaction.atomic
def _create(user: User) -> tuple[User, str]:
    user.save(force_insert=True)
    return user, tokens.issue(user)[1]
