from django.db import models


class Heartbeat(models.Model):
    """When a scheduled job last ran, in any process."""

    name = models.CharField(primary_key=True, max_length=50)
    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class RateCounter(models.Model):
    """Uses of one rate by one subject. It is kept here, not in Redis, so that limits outlast a Redis fault."""

    key = models.UUIDField(primary_key=True)  # a hash, so no address or email is stored
    used = models.PositiveIntegerField()
    resets_ms = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return str(self.key)
