from datetime import datetime
from uuid import uuid4

from django.db import models

from accounts.models import User
from duel2048.arenas.rules import Tally
from duel2048.duels.models import Duel, OnTerms

DUEL_KIND = "arena"
NICKNAME_CHARS = 30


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
    # Its duels that had ended by then are older than walkovers: each that finished was paid as a win or a draw.
    all_paid_until = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="arenas_by_age"),
            models.Index(fields=["status", "starts_at"], name="arenas_by_status"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def duels(self) -> models.QuerySet[Duel]:
        return Duel.objects.filter(contest_id=self.id)

    def is_open(self, now: datetime) -> bool:
        """Whether it takes players. It stops at `ends_at`, whether or not a sweep has seen that."""
        return self.status_at(now) in self.UNFINISHED and now < self.ends_at

    def status_at(self, now: datetime) -> str:
        """Its host's ban cancels it for as long as that lasts. Nothing is stored, so the ban's end brings it back."""
        return self.Status.CANCELLED if self.status in self.UNFINISHED and self.host.is_banned(now) else self.status


class Standing(models.Model):
    """One player's row in an arena. It is the `entry_id` of their seats, so once it has one it is never deleted."""

    arena = models.ForeignKey(Arena, models.CASCADE, related_name="standings", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="standings", db_index=False)
    nickname = models.CharField(max_length=NICKNAME_CHARS, blank=True)
    # What the player asked for. Their client goes on sending it after a number or a moderator has changed it.
    nickname_given = models.CharField(max_length=NICKNAME_CHARS, blank=True, default="", db_default="")
    outline = models.TextField(blank=True, default="", db_default="")  # the same for nicknames that can read alike
    entered_at = models.DateTimeField()
    number = models.IntegerField()  # how many entered before
    removed = models.BooleanField(default=False)
    shown = models.BooleanField(default=True)  # not removed, banned, or marked as the other kind of player
    last_opponent_id = models.UUIDField(null=True)
    meetings_running = models.IntegerField(default=0, db_default=0)  # with that opponent
    last_duel_at = models.DateTimeField(null=True)  # when it ended; null if they left it or were not there for it
    # The fields of a `Tally`, and `rules.merit_of` it.
    points = models.IntegerField(default=0)
    score = models.BigIntegerField(default=0)
    wins = models.IntegerField(default=0)
    draws = models.IntegerField(default=0)
    losses = models.IntegerField(default=0)
    wins_in_a_row = models.IntegerField(default=0)
    walkovers = models.IntegerField(default=0, db_default=0)
    drew_last = models.BooleanField(default=False, db_default=False)
    merit = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "arena"], name="one_standing_each")]
        # The only index on the arena: given a choice, Postgres sorts all of one that is newer than its statistics.
        indexes = [models.Index(fields=["arena", "merit", "shown"], name="standings_by_merit")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.arena_id}"

    @property
    def tally(self) -> Tally:
        return Tally(*(getattr(self, name) for name in Tally._fields))
