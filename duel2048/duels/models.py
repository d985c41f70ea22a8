from datetime import datetime
from uuid import uuid4

from django.db import models
from django.db.models import Q

from accounts.models import User
from duel2048.engine.arena import Tally
from duel2048.engine.modes import CLASSIC
from duel2048.games.models import Game, Ruled


class OnTerms(Ruled):
    mode = models.CharField(max_length=16, blank=True, default=CLASSIC, db_default=CLASSIC)  # blank for other rules

    class Meta:
        abstract = True


class Arena(OnTerms):
    class Status(models.TextChoices):
        SCHEDULED = "scheduled"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    UNFINISHED = (Status.SCHEDULED, Status.RUNNING)

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.TextField()
    host = models.ForeignKey(User, models.PROTECT, related_name="arenas_hosted")
    listed = models.BooleanField()
    bots = models.BooleanField()
    status = models.CharField(max_length=9, choices=Status)
    version = models.IntegerField(default=1)
    created_at = models.DateTimeField()
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    last_round_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="arenas_by_age"),
            models.Index(fields=["status", "starts_at"], name="arenas_by_status"),
        ]

    def __str__(self) -> str:
        return self.name

    def is_open(self, now: datetime) -> bool:
        """Whether it takes players. It stops at `ends_at`, whether or not a sweep has seen that."""
        return self.status in self.UNFINISHED and now < self.ends_at


class Standing(models.Model):
    """One player's row in an arena."""

    arena = models.ForeignKey(Arena, models.CASCADE, related_name="standings", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="standings", db_index=False)
    nickname = models.CharField(max_length=30, blank=True)
    entered_at = models.DateTimeField()
    number = models.IntegerField()  # how many entered before
    removed = models.BooleanField(default=False)
    shown = models.BooleanField(default=True)  # neither removed nor banned
    last_opponent_id = models.UUIDField(null=True)
    # The fields of a `Tally`, and `standings.merit_of` it.
    points = models.IntegerField(default=0)
    score = models.BigIntegerField(default=0)
    wins = models.IntegerField(default=0)
    draws = models.IntegerField(default=0)
    losses = models.IntegerField(default=0)
    wins_in_a_row = models.IntegerField(default=0)
    merit = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "arena"], name="one_standing_each")]
        # The only index on the arena: given a choice, Postgres sorts all of one that is newer than its statistics.
        indexes = [models.Index(fields=["arena", "merit", "shown"], name="standings_by_merit")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.arena_id}"

    @property
    def tally(self) -> Tally:
        return Tally(self.points, self.score, self.wins, self.draws, self.losses, self.wins_in_a_row)

    def nickname_of(self, user: User) -> str | None:
        """It stays on the row when its player registers or is adopted."""
        return self.nickname or None


class Duel(OnTerms):
    class Kind(models.TextChoices):
        QUICK = "quick"
        INVITE = "invite"
        HOUSE = "house"
        GHOST = "ghost"
        ARENA = "arena"

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACTIVE = "active"
        FINISHED = "finished"
        ABORTED = "aborted"

    AGAINST_HOUSE = (Kind.HOUSE, Kind.GHOST)

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    kind = models.CharField(max_length=6, choices=Kind)
    arena = models.ForeignKey(Arena, models.PROTECT, null=True, related_name="duels", db_index=False)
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
            models.Index(fields=["arena", "-created_at"], condition=Q(arena__isnull=False), name="arena_duels"),
            models.Index(fields=["arena"], condition=Q(arena__isnull=False, finished_at=None), name="open_arena_duels"),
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
    standing = models.ForeignKey(Standing, models.PROTECT, null=True, related_name="seats", db_index=False)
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
            models.Index(fields=["standing", "closed_at"], condition=Q(standing__isnull=False), name="arena_seats"),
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
