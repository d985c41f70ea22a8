from uuid import uuid4

from django.db import models
from django.db.models import Q

from accounts.models import User
from duel2048.engine.rules import SOLO


class Ruled(models.Model):
    """A row that keeps the rules it was made with, in columns named as the fields of `Rules`."""

    size = models.SmallIntegerField(default=SOLO.size, db_default=SOLO.size)
    goal = models.IntegerField(default=SOLO.goal, db_default=SOLO.goal)
    seconds = models.IntegerField(null=True)

    class Meta:
        abstract = True


class Game(Ruled):
    """A move reads and writes this one row. No column that a move changes is indexed, which keeps updates HOT."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"
        FINISHED = "finished"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="games", db_index=False)
    seed = models.BinaryField(max_length=32)
    created_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)
    revealed = models.BooleanField(default=False)  # the seed and the replay are public
    replaced_by = models.UUIDField(null=True)  # makes `POST /games {replace}` safe to repeat

    daily = models.DateField(null=True)  # the day whose daily game this is
    # An adopted guest's daily game, of a day that the account played too. It is on no board.
    second_try = models.BooleanField(default=False, db_default=False)

    # Copied from the duel, if there is one. A daily game has `ends_at` too.
    duel_id = models.UUIDField(null=True)
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    tiles_ahead = models.SmallIntegerField(default=0, db_default=0)  # the duel's number, on both of its games
    told_ahead = models.BooleanField(default=False, db_default=False)  # whether this player gets them: no bot does

    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    won = models.BooleanField(default=False)
    board = models.BinaryField()
    score = models.IntegerField(default=0)
    next_tile = models.IntegerField()
    seq = models.IntegerField(default=0)
    moves = models.IntegerField(default=0)
    undos = models.IntegerField(default=0)
    undos_left = models.SmallIntegerField(default=0)
    elapsed_ms = models.BigIntegerField(default=0)
    last_input_at = models.DateTimeField(null=True)
    tail = models.BinaryField(default=b"")  # the inputs since the last chunk

    class Meta:
        indexes = [
            models.Index(fields=["player", "duel_id", "-created_at"], name="games_of_player"),
            models.Index(fields=["created_at"], name="games_by_age"),
            models.Index(fields=["player"], condition=Q(duel_id=None, finished_at=None), name="unfinished_solo_games"),
            models.Index(
                fields=["ends_at"], condition=Q(daily__isnull=False, revealed=False), name="secret_daily_games"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "daily"], condition=Q(daily__isnull=False, second_try=False), name="one_game_a_day"
            )
        ]

    def __str__(self) -> str:
        return str(self.id)


class DailySeed(models.Model):
    """Drawn when a day's first daily game starts."""

    day = models.DateField(primary_key=True)
    seed = models.BinaryField(max_length=32)
    ends_at = models.DateTimeField()  # one moment for all of its games, whatever becomes of the host's zone

    def __str__(self) -> str:
        return str(self.day)


class Chunk(models.Model):
    """A full tail, sealed. It never changes."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chunks", db_index=False)
    last_seq = models.IntegerField()
    inputs = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "last_seq"], name="one_chunk_per_seq")]

    def __str__(self) -> str:
        return f"{self.game_id} to {self.last_seq}"


class UndoStack(models.Model):
    """An unfinished solo game's positions as of its last chunk: those it could undo to, then the one it was in."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="undo_stack")
    positions = models.BinaryField()

    def __str__(self) -> str:
        return str(self.game_id)
