from django.db import models

from duel2048.duels.models import Duel


class Origin(models.Model):
    """The address from which a duel against the server was asked for, kept only until no rematch can follow."""

    duel = models.OneToOneField(Duel, models.CASCADE, primary_key=True, related_name="+")
    address_key = models.UUIDField()  # a salted hash

    def __str__(self) -> str:
        return str(self.duel_id)
