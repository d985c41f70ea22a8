import secrets
from datetime import datetime
from typing import cast
from uuid import uuid4

from django.db import models
from django.db.models import Q

from accounts.models import User
from duel2048.arenas import formats
from duel2048.arenas.rules import Tally
from duel2048.arenas.verdicts import Outcome, Verdict, points_of
from duel2048.duels.models import Duel, OnTerms

DUEL_KIND = "arena"
NICKNAME_CHARS = 30
CODE_CHARS = 8


def new_code() -> str:
    """Of characters that cannot be taken for one another."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(CODE_CHARS))


class Arena(OnTerms):
    class Status(models.TextChoices):
        SCHEDULED = "scheduled"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    UNFINISHED = (Status.SCHEDULED, Status.RUNNING)

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    code = models.CharField(max_length=CODE_CHARS, unique=True, default=new_code)
    name = models.TextField()
    name_is_fixed = models.BooleanField(default=False, db_default=False)  # a moderator chose it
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
    entry_closed = models.BooleanField(default=False, db_default=False)  # by its host
    format = models.CharField(max_length=16, default=formats.ARENA, db_default=formats.ARENA)
    # The rest is for a format in rounds, whose `ends_at` is only a limit until it is over.
    host_starts = models.BooleanField(default=False, db_default=False)  # `starts_at` is then their last chance to
    rounds_asked = models.SmallIntegerField(null=True)
    rounds = models.SmallIntegerField(default=0, db_default=0)  # known from the first round on
    round = models.SmallIntegerField(default=0, db_default=0)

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

    @property
    def in_rounds(self) -> bool:
        return self.format in formats.IN_ROUNDS

    @property
    def system(self) -> formats.Format:
        """Its format as a value, if it is in rounds."""
        return formats.IN_ROUNDS[self.format]

    def rounds_for(self, players: int) -> int:
        return self.system.rounds_for(players, self.rounds_asked)

    def has_started(self, now: datetime) -> bool:
        return self.status == self.Status.RUNNING or self.starts_at <= now

    def is_too_late_to_enter(self, now: datetime) -> bool:
        if not self.in_rounds or not self.has_started(now):
            return False
        return not self.system.takes_late_entries or 0 < self.rounds <= self.round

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
    # For a format in rounds, whose merit is `rules.merit_in_rounds`.
    seed = models.SmallIntegerField(null=True)  # from 1; null until a round is paired with them in it
    tiebreak = models.IntegerField(default=0, db_default=0)
    byes = models.IntegerField(default=0, db_default=0)
    out = models.BooleanField(default=False, db_default=False)  # knocked out

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "arena"], name="one_standing_each")]
        # The only index on the arena: given a choice, Postgres sorts all of one that is newer than its statistics.
        indexes = [models.Index(fields=["arena", "merit", "shown"], name="standings_by_merit")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.arena_id}"

    @property
    def tally(self) -> Tally:
        return Tally(*(getattr(self, name) for name in Tally._fields))

    @property
    def shown_nickname(self) -> str | None:
        """It goes with the row, since it may be why they were removed or banned."""
        return self.nickname if self.nickname and self.shown else None

    def is_out_of(self, arena: Arena, now: datetime) -> bool:
        """Knocked out, or left without a seed, as one is who was banned at the start."""
        return self.out or (self.seed is None and arena.round > 0 and arena.is_too_late_to_enter(now))


class Pairing(models.Model):
    """Two who meet in one round, the higher seed first, or one who has a bye. The arena's lock guards it."""

    arena = models.ForeignKey(Arena, models.CASCADE, related_name="pairings", db_index=False)
    round = models.SmallIntegerField()
    first = models.ForeignKey(Standing, models.RESTRICT, related_name="+")
    second = models.ForeignKey(Standing, models.RESTRICT, null=True, related_name="+")
    duel = models.ForeignKey(Duel, models.PROTECT, null=True, related_name="+", db_index=False)  # their latest
    due_at = models.DateTimeField(null=True)  # when they must have tickets; null unless they are awaited
    # The fields of a `Verdict`. The outcome is blank until there is one.
    outcome = models.CharField(max_length=8, blank=True)
    winning_side = models.SmallIntegerField(null=True)
    draws = models.SmallIntegerField(default=0)  # how many of their duels were drawn

    class Meta:
        indexes = [
            models.Index(fields=["arena", "round"], name="pairings_by_round"),
            models.Index(fields=["arena"], condition=Q(outcome=""), name="undecided_pairings"),
        ]

    def __str__(self) -> str:
        return f"{self.first_id} and {self.second_id} in round {self.round} of {self.arena_id}"

    @property
    def sides(self) -> list[Standing]:
        return [self.first, self.second] if self.second else [self.first]

    @property
    def verdict(self) -> Verdict | None:
        return Verdict(cast(Outcome, self.outcome), self.winning_side) if self.outcome else None

    @property
    def points(self) -> tuple[int, int]:
        return points_of(self.verdict, self.draws)

    def decide(self, verdict: Verdict) -> None:
        (self.outcome, self.winning_side), self.due_at = verdict, None
