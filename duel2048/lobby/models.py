import secrets
from datetime import datetime
from uuid import uuid4

from django.db import models
from django.db.models import Q

from accounts.models import User
from duel2048.duels.models import OnTerms
from duel2048.engine.modes import CLASSIC


class Ticket(models.Model):
    """A place in one mode's quick-match queue, or in an arena's."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="ticket")
    mode = models.CharField(max_length=16, default=CLASSIC, db_default=CLASSIC)  # blank in an arena
    arena_id = models.UUIDField(null=True, db_index=True)
    # Copied from the account, so that an index finds the nearest ratings.
    bot = models.BooleanField()
    rating = models.IntegerField()
    queued_at = models.DateTimeField()
    expires_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["mode", "bot", "rating", "queued_at"], name="tickets_by_rating"),
            models.Index(fields=["queued_at"], name="tickets_by_wait"),
        ]

    def __str__(self) -> str:
        return str(self.user_id)


def new_code() -> str:
    """60 bits, from characters that survive being read aloud or retyped."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(12))


class Invite(OnTerms):
    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        CANCELLED = "cancelled"
        DECLINED = "declined"
        EXPIRED = "expired"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    code = models.CharField(max_length=12, unique=True, default=new_code)
    host = models.ForeignKey(User, models.CASCADE, related_name="invites_hosted")
    to = models.ForeignKey(User, models.CASCADE, null=True, related_name="invites_received")
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    declined_at = models.DateTimeField(null=True)
    missed_at = models.DateTimeField(null=True)  # someone tried to accept it while its host was in a duel
    duel_id = models.UUIDField(null=True)

    class Meta:
        indexes = [models.Index(fields=["expires_at"], condition=Q(status="open"), name="open_invites")]

    def __str__(self) -> str:
        return str(self.id)

    def status_at(self, now: datetime) -> str:
        """An invite is expired from its deadline on, whether or not a sweep has marked it."""
        return self.Status.EXPIRED if self.status == self.Status.OPEN and self.expires_at <= now else self.status
