from datetime import UTC, datetime
from typing import Any, ClassVar
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Func, Q, Value
from django.db.models.functions import Lower
from django.utils import timezone

STARTING_RATING = 1500
PROVISIONAL_DUELS = 5
FOR_GOOD = datetime(9999, 1, 1, tzinfo=UTC)  # the end of a ban that has none
USERNAME_RULE = "A username is 2 to 30 characters from A-Z, a-z, 0-9, _ and -."

validate_spelling = RegexValidator(r"\A[A-Za-z0-9_-]{2,30}\Z", USERNAME_RULE)

# The same for all names that can read alike. It has no parameters, or SQLite would not use its index.
_OUTLINE = "REPLACE(REPLACE(REPLACE(LOWER(%(expressions)s), '1', 'l'), 'i', 'l'), '0', 'o')"


def fold(username: str) -> str:
    return username.strip().lower()


def outline(name: str | Value) -> Func:
    return Func(name, template=_OUTLINE, output_field=models.TextField())


class UserManager(BaseUserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """Matches whatever the letter case, through the unique index."""
        return self.alias(folded=Lower("username")).filter(folded=fold(username))

    def with_outline_of(self, username: str) -> models.QuerySet["User"]:
        return self.alias(outline=outline("username")).filter(outline=outline(Value(username)))

    def once_with_outline_of(self, username: str) -> models.QuerySet["User"]:
        """Among deleted accounts whose name was kept."""
        kept = self.filter(~Q(former_name="")).alias(outline=outline("former_name"))
        return kept.filter(outline=outline(Value(username)))

    def with_email(self, email: str) -> models.QuerySet["User"]:
        """An address is not unique: one person may own several bots, and a refusal would reveal who plays."""
        return self.alias(folded=Lower("email")).filter(~Q(email=""), folded=Lower(Value(email)))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = User(username=username, is_staff=True, is_superuser=True, **fields)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser, PermissionsMixin):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    # Null once the account is deleted.
    username = models.CharField(max_length=30, unique=True, null=True, validators=[validate_spelling])  # noqa: DJ001
    email = models.EmailField(blank=True)
    guest = models.BooleanField(default=False)
    bot = models.BooleanField(default=False)
    # In the server's own accounts: the level that this one plays at, or "ghost".
    house = models.CharField(max_length=8, blank=True, default="", db_default="")
    deleted = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    banned_until = models.DateTimeField(null=True, blank=True)
    ban_message = models.TextField(blank=True, default="", db_default="")  # from the moderator, for the player
    held = models.BooleanField(default=False, db_default=False)  # off the people's boards, until a moderator has looked
    # Of an account that was deleted while banned or held. Only moderators see it.
    former_name = models.CharField(max_length=30, blank=True, default="", db_default="")

    # Only `leaderboard` writes these. They are here so that showing a player reads one row.
    rating = models.IntegerField(default=STARTING_RATING)
    rating_mu = models.FloatField(default=25.0)
    rating_sigma = models.FloatField(default=25 / 3)
    rated_duels = models.PositiveIntegerField(default=0)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case"),
            models.UniqueConstraint(fields=["house"], condition=~Q(house=""), name="one_house_account_each"),
        ]
        indexes = [
            models.Index(outline("username"), name="users_by_outline"),
            models.Index(outline("former_name"), condition=~Q(former_name=""), name="users_by_former_name"),
            models.Index(Lower("email"), condition=~Q(email=""), name="users_by_email"),
            models.Index(fields=["id"], condition=Q(guest=True, deleted=False), name="guests"),
            models.Index(fields=["id"], condition=Q(deleted=True), name="deleted_users"),
            models.Index(fields=["created_at"], name="users_by_age"),
            models.Index(fields=["created_at"], condition=Q(is_staff=True), name="staff_users"),
            models.Index(fields=["banned_until"], condition=Q(banned_until__isnull=False), name="banned_users"),
        ]

    def __str__(self) -> str:
        return self.username or f"{self.former_name} (deleted)".lstrip()

    @property
    def provisional(self) -> bool:
        return self.rated_duels < PROVISIONAL_DUELS

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """Django's admin asks this, so a ban shuts a moderator out of it too."""
        return not self.deleted and not self.is_banned(timezone.now())

    @property
    def banned_for_good(self) -> bool:
        return self.banned_until is not None and self.banned_until >= FOR_GOOD

    def is_banned(self, now: datetime) -> bool:
        return self.banned_until is not None and now < self.banned_until


class Token(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.BinaryField(max_length=32, unique=True)  # the token itself is never stored
    name = models.CharField(max_length=100, blank=True)  # empty unless it is for a bot or an app
    # Of one with a name, separated by spaces. The default is what a named token of version 0.1.0 could do.
    scopes = models.CharField(max_length=100, default="play", db_default="play")
    # Of an app's token: where its code was sent, and that code's digest, so that a second use can revoke it.
    origin = models.CharField(max_length=300, blank=True, default="", db_default="")
    code_digest = models.BinaryField(max_length=32, null=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(default=timezone.now)  # up to an hour behind

    class Meta:
        indexes = [models.Index(fields=["code_digest"], condition=Q(code_digest__isnull=False), name="tokens_by_code")]

    def __str__(self) -> str:
        return self.name or "login"


class Grant(models.Model):
    """A player's consent to an app, until the app trades its code for a token."""

    digest = models.BinaryField(max_length=32, unique=True)  # of the code
    user = models.ForeignKey(User, models.CASCADE, related_name="grants")
    # The token that consented. No foreign key, so that revoking stays one statement.
    given_by = models.UUIDField()
    client_id = models.CharField(max_length=100)
    redirect_uri = models.TextField()
    scopes = models.CharField(max_length=100)
    code_challenge = models.CharField(max_length=43)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A code for {self.client_id}"


class Adoption(models.Model):
    """The token of a guest that an account has adopted, kept so that the request can be repeated."""

    digest = models.BinaryField(max_length=32, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="adoptions")
    # A row of the guest's in an arena can keep its nickname, which must go when the account does.
    guest = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    summary = models.JSONField(default=dict)  # an `AdoptionShape`

    def __str__(self) -> str:
        return f"A guest of {self.user_id}"


class Address(models.Model):
    """A network that an account played from on one day."""

    user = models.ForeignKey(User, models.CASCADE, related_name="addresses", db_index=False)
    key = models.UUIDField(db_index=True)  # a hash, keyed with the server's secret
    day = models.DateField(db_index=True)  # in UTC

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key", "day"], name="one_address_a_day")]

    def __str__(self) -> str:
        return f"{self.user_id} on {self.day}"


class ResetMail(models.Model):
    """A request for a reset link, until its mail is sent or given up. The link is made only as it is sent."""

    email = models.EmailField()  # as it was typed; no account need have it
    due_at = models.DateTimeField(db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"A mail due at {self.due_at}"
