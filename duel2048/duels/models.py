from uuid import uuid4

from django.db import models
from django.db.models import Q

from accounts.models import User
from duel2048.engine.modes import CLASSIC
from duel2048.games.models import Game, Ruled


class OnTerms(Ruled):
    mode = models.CharField(max_length=16, blank=True, default=CLASSIC, db_default=CLASSIC)  # blank for other rules

    class Meta:
        abstract = True


class Duel(OnTerms):
    class Kind(models.TextChoices):
        QUICK = "quick"
        INVITE = "invite"
        HOUSE = "house"
        GHOST = "ghost"

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACTIVE = "active"
        FINISHED = "finished"
        ABORTED = "aborted"

    AGAINST_HOUSE = (Kind.HOUSE, Kind.GHOST)

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    kind = models.CharField(max_length=6, choices=Kind)
    rated = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)
    interrupted = models.BooleanField(default=False, db_default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    version = models.IntegerField(default=1)
    created_at = models.DateTimeField()
    ready_by = models.DateTimeField()
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)  # the next deadline of any kind; null once it is over
    finished_at = models.DateTimeField(null=True)
    winner_id = models.UUIDField(null=True)
    reason = models.CharField(max_length=8, blank=True)
    rematch_until = models.DateTimeField(null=True)
    rematch_declined_by = models.UUIDField(null=True)
    previous_id = models.UUIDField(null=True)
    next_id = models.UUIDField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="duels_due"),
            models.Index(fields=["created_at"], name="duels_by_age"),
            models.Index(fields=["-created_at"], condition=Q(status="active", kind="quick"), name="live_duels"),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def over(self) -> bool:
        return self.finished_at is not None

    @property
    def against_house(self) -> bool:
        """Whether the server plays one seat. Such a duel counts for nothing."""
        return self.kind in self.AGAINST_HOUSE


class Seat(models.Model):
    """One player's side of a duel."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="seats", db_index=False)
    side = models.SmallIntegerField()  # the player's place in the duel's `players`
    user = models.ForeignKey(User, models.PROTECT, related_name="seats", db_index=False)
    game = models.OneToOneField(Game, models.PROTECT, related_name="seat")
    token_id = models.UUIDField(null=True)  # of the client that asked for the duel, and so can draw its board
    house = models.BooleanField(default=False, db_default=False)  # the server plays it
    ghost_of = models.ForeignKey(Game, models.PROTECT, null=True, related_name="ghosts", db_index=False)
    # The duel's own times, copied so that an index on the player can order by them.
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    ready_until = models.DateTimeField(null=True)  # null while not ready; it cannot lapse once the duel starts
    aborted = models.BooleanField(default=False, db_default=False)  # this player left, or was not ready in time
    wants_rematch = models.BooleanField(default=False)
    series_wins = models.IntegerField(default=0)
    rating_change = models.IntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["duel", "side"], name="two_seats_per_duel"),
            models.UniqueConstraint(fields=["user"], condition=Q(closed_at=None, house=False), name="one_open_seat"),
        ]
        indexes = [
            models.Index(fields=["user", "-created_at"], name="seats_of_user"),
            models.Index(fields=["user", "-closed_at"], name="seats_lately_closed"),
            models.Index(fields=["id"], condition=Q(closed_at=None, house=True), name="open_house_seats"),
            models.Index(fields=["ghost_of"], condition=Q(ghost_of__isnull=False), name="ghosts"),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.duel_id}"


class ListedResult(models.Model):
    """A finished listed duel's place in `GET /results`. Both numbers are microseconds since 1970."""

    duel = models.OneToOneField(Duel, models.CASCADE, primary_key=True, related_name="+")
    finished_us = models.BigIntegerField()
    position = models.BigIntegerField(null=True, unique=True)  # null until after the commit

    def __str__(self) -> str:
        return str(self.duel_id)


class Uptime(models.Model):
    """A stretch of time in which some server could store moves."""

    since = models.DateTimeField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.since} to {self.until}"
