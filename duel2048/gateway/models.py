from django.db import models


class Process(models.Model):
    """A running server. Its sockets stop counting toward limits when it stops renewing this row."""

    id = models.UUIDField(primary_key=True)
    alive_until = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.id)


class OpenSocket(models.Model):
    """One row for each socket, so that limits on sockets hold across processes."""

    process = models.ForeignKey(Process, models.CASCADE, related_name="sockets")
    user_id = models.UUIDField(null=True, db_index=True)
    address = models.UUIDField(db_index=True)  # a hash

    def __str__(self) -> str:
        return str(self.pk)
