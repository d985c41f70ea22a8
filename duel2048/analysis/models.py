from django.db import models
from django.db.models import Q

from duel2048.games.models import Game


class Analysis(models.Model):
    """One game's, by one model. There is a row only once the game has a replay, and it goes when the game does."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="analyses", db_index=False)
    model = models.CharField(max_length=20)

    queued_at = models.DateTimeField(null=True)  # null when there is nothing to do
    awaited = models.BooleanField(default=False)  # someone is waiting for it, and has not yet had it

    seq = models.IntegerField(default=0)  # of the last input that it has followed
    progress = models.JSONField(null=True)  # a `Progress`, kept while the game may have more inputs
    totals = models.JSONField(null=True)  # the `Totals` at `seq`; null while it is worked out
    tail = models.BinaryField(default=b"")  # the judged moves after the last part, which an undo could take back

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "model"], name="one_analysis_per_model")]
        indexes = [
            models.Index(fields=["-awaited", "queued_at"], condition=Q(queued_at__isnull=False), name="analyses_to_do")
        ]

    def __str__(self) -> str:
        return f"{self.game_id} by {self.model}"


class Part(models.Model):
    """A run of judged moves. It never changes."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="parts", db_index=False)
    last_seq = models.IntegerField()
    moves = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["analysis", "last_seq"], name="one_part_per_seq")]

    def __str__(self) -> str:
        return f"{self.analysis_id} to {self.last_seq}"
