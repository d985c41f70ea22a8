"""What players have done, the rows that boards show, and the counts behind their ranks.

A player's rows are written only under the lock on their account, and no two players share one.
"""

from django.db import models
from django.db.models import Q

from accounts.models import User
from duel2048.games.models import Game
from leaderboard.ladders import Board


class Stats(models.Model):
    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="stats")
    games = models.IntegerField(db_default=0)
    wins = models.IntegerField(db_default=0)
    best_score = models.IntegerField(db_default=0)
    best_tile = models.IntegerField(db_default=0)
    duel_wins = models.IntegerField(db_default=0)
    duel_losses = models.IntegerField(db_default=0)
    duel_draws = models.IntegerField(db_default=0)

    def __str__(self) -> str:
        return str(self.player_id)


class SizeStats(models.Model):
    """The solo figures of `Stats`, for a size other than 4."""

    player = models.ForeignKey(User, models.CASCADE, related_name="size_stats", db_index=False)
    size = models.SmallIntegerField()
    games = models.IntegerField()
    wins = models.IntegerField()
    best_score = models.IntegerField()
    best_tile = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "size"], name="one_stats_per_size")]

    def __str__(self) -> str:
        return f"{self.player_id} on size {self.size}"


class Result(models.Model):
    """What one game offered one board. All are kept, since hiding a game brings up the next best."""

    player = models.ForeignKey(User, models.CASCADE, related_name="results", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    board = models.CharField(max_length=20, choices=Board)
    variant = models.SmallIntegerField(db_default=0)  # as in `Ladder`
    value = models.IntegerField()
    achieved_at = models.DateTimeField()
    day = models.DateField()  # in the zone that the host had then
    undos = models.IntegerField(db_default=0)
    screened = models.BooleanField(db_default=False)  # looked at for signs of cheating, or needs no look

    class Meta:
        indexes = [
            models.Index(fields=["player", "board", "achieved_at"], name="results_of_player"),
            models.Index(fields=["id"], condition=Q(screened=False), name="results_to_screen"),
        ]

    def __str__(self) -> str:
        return f"{self.value} on {self.board}"


class Exclusion(models.Model):
    """Keeps a game off the boards. Each cause is lifted on its own."""

    class Cause(models.TextChoices):
        HIDDEN = "hidden"
        VOIDED = "voided"

    game = models.ForeignKey(Game, models.CASCADE, related_name="exclusions", db_index=False)
    cause = models.CharField(max_length=10, choices=Cause)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "cause"], name="one_exclusion_per_cause")]

    def __str__(self) -> str:
        return f"{self.game_id} {self.cause}"


class RatingChange(models.Model):
    """What one rated duel did to one player's rating."""

    player = models.ForeignKey(User, models.CASCADE, related_name="rating_changes", db_index=False)
    opponent_id = models.UUIDField()
    duel_id = models.UUIDField()
    points = models.IntegerField()
    at = models.DateTimeField()
    # The points are taken back, once, while either of these holds.
    voided = models.BooleanField(db_default=False)
    refunded = models.BooleanField(db_default=False)
    counted = models.BooleanField(db_default=True)  # in the player's `rated_duels`; voiding once left it there

    class Meta:
        constraints = [models.UniqueConstraint(fields=["duel_id", "player"], name="rated_once")]
        indexes = [
            models.Index(fields=["player", "-at"], name="rating_changes_of_player"),
            models.Index(fields=["opponent_id", "at"], condition=Q(points__lt=0), name="points_lost_to"),
        ]

    def __str__(self) -> str:
        return f"{self.points:+} for {self.player_id}"

    @property
    def stands(self) -> bool:
        return not (self.voided or self.refunded)


class Entry(models.Model):
    """A player's row on one ladder. Only `entries.py` writes these: a cascade would put the ranks out."""

    ladder = models.BigIntegerField()  # `Ladder.number`
    key = models.BinaryField()  # `sort_key`
    player = models.ForeignKey(User, models.PROTECT, related_name="entries", db_index=False)
    value = models.IntegerField()
    game_id = models.UUIDField(null=True)
    achieved_at = models.DateTimeField()
    undos = models.IntegerField(db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "ladder"], name="one_entry_per_ladder")]
        indexes = [models.Index(fields=["ladder", "key"], name="entries_in_order")]

    def __str__(self) -> str:
        return f"{self.value} by {self.player_id}"


class RankBlock(models.Model):
    """How many entries lie from `first_key` up to the next block's, leaving out any shifts."""

    ladder = models.BigIntegerField()
    first_key = models.BinaryField()
    size = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "first_key"], name="blocks_in_order")]

    def __str__(self) -> str:
        return f"{self.size} on {self.ladder}"


class Shift(models.Model):
    """An entry that came to a key (+1) or left it (-1), and is not yet counted in its block."""

    ladder = models.BigIntegerField(db_index=True)
    key = models.BinaryField()
    change = models.SmallIntegerField()

    def __str__(self) -> str:
        return f"{self.change:+} on {self.ladder}"


class RankDrop(models.Model):
    """A player lately moved down a ladder, or off it, and so could meet a reader of its pages twice."""

    ladder = models.BigIntegerField()
    player_id = models.UUIDField(db_index=True)
    from_key = models.BinaryField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.player_id} on {self.ladder}"
