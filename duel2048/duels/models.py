from uuid import uuid4

from django.db import models
from django.db.models import Q

from accounts.models import User
from duel2048.duels import kinds
from duel2048.engine.modes import CLASSIC
from duel2048.games.models import Game, Ruled


class OnTerms(Ruled):
    mode = models.CharField(max_length=16, blank=True, default=CLASSIC, db_default=CLASSIC)  # blank for other rules

    class Meta:
        abstract = True


class Duel(OnTerms):
    class Status(models.TextChoices):
        WAITING = "waiting"
        ACTIVE = "active"
        FINISHED = "finished"
        ABORTED = "aborted"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    kind = models.CharField(max_length=16)  # the name of one of `kinds`
    contest_id = models.UUIDField(null=True)  # what it is one duel of, for a kind that has such a thing
    rated = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)
    interrupted = models.BooleanField(default=False, db_default=False)
    played = models.BooleanField(null=True)  # null until it is over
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
    screened = models.BooleanField(default=False, db_default=False)  # looked at for signs of cheating

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="duels_due"),
            models.Index(fields=["created_at"], name="duels_by_age"),
            models.Index(
                fields=["finished_at"], condition=Q(screened=False, status="finished"), name="duels_to_screen"
            ),
            models.Index(fields=["-created_at"], condition=Q(status="active", kind="quick"), name="live_duels"),
            models.Index(
                fields=["contest_id", "-created_at"], condition=Q(contest_id__isnull=False), name="contest_duels"
            ),
            models.Index(
                fields=["contest_id"],
                condition=Q(contest_id__isnull=False, finished_at=None),
                name="open_contest_duels",
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def over(self) -> bool:
        return self.finished_at is not None

    @property
    def counted(self) -> bool:
        return kinds.named(self.kind).counted


class Seat(models.Model):
    """One player's side of a duel."""

    class Part(models.TextChoices):
        """What the player did toward the duel's being played. Of one that was, both have done their part."""

        DONE = "done"  # they were ready, and were left, were resigned to, or made their moves
        FAILED = "failed"  # they left, were not ready in time, resigned, or else made too few moves
        NEITHER = "neither"  # it is not over, they were left before they were ready, or the server was at fault

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="seats", db_index=False)
    side = models.SmallIntegerField()  # the player's place in the duel's `players`
    user = models.ForeignKey(User, models.PROTECT, related_name="seats", db_index=False)
    game = models.OneToOneField(Game, models.PROTECT, related_name="seat")
    automatic = models.BooleanField(default=False, db_default=False)  # the server plays it, through the duel's kind
    recording = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+", db_index=False)  # which it repeats
    entry_id = models.BigIntegerField(null=True)  # the player's row in the duel's contest
    # The duel's own times, copied so that an index on the player can order by them.
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    ready_until = models.DateTimeField(null=True)  # null while not ready; it cannot lapse once the duel starts
    aborted = models.BooleanField(default=False, db_default=False)  # this player left, or was not ready in time
    part = models.CharField(max_length=8, choices=Part, default=Part.NEITHER, db_default=Part.NEITHER)
    wants_rematch = models.BooleanField(default=False)
    series_wins = models.IntegerField(default=0)
    rating_change = models.IntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["duel", "side"], name="two_seats_per_duel"),
            models.UniqueConstraint(
                fields=["user"], condition=Q(closed_at=None, automatic=False), name="one_open_seat"
            ),
        ]
        indexes = [
            models.Index(fields=["user", "-created_at"], name="seats_of_user"),
            models.Index(fields=["user", "-closed_at"], name="seats_lately_closed"),
            models.Index(fields=["id"], condition=Q(closed_at=None, automatic=True), name="open_automatic_seats"),
            models.Index(fields=["recording"], condition=Q(recording__isnull=False), name="seats_by_recording"),
            models.Index(fields=["entry_id", "closed_at"], condition=Q(entry_id__isnull=False), name="contest_seats"),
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


class Lateness(models.Model):
    """A stretch of time in which some server kept players waiting."""

    id = models.UUIDField(primary_key=True)
    since = models.DateTimeField()
    until = models.DateTimeField(db_index=True)
    for_moves = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.since} to {self.until}"
