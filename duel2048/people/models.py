from uuid import uuid4

from django.db import models
from django.db.models import F, Q

from accounts.models import User


class Tie(models.Model):
    """What one player has chosen about another. It is made under the locks of both accounts."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField()

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["user", "other"], name="one_%(class)s_each"),
            models.CheckConstraint(condition=~Q(user=F("other")), name="no_%(class)s_of_oneself"),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} of {self.other_id}"


class Follow(Tie):
    pass


class Block(Tie):
    pass


class Preferences(models.Model):
    """An account that has changed none has no row."""

    class Challenges(models.TextChoices):
        ANYONE = "anyone"
        FOLLOWING = "following"
        NOBODY = "nobody"

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    challenges = models.CharField(max_length=9, choices=Challenges, default=Challenges.ANYONE)

    def __str__(self) -> str:
        return str(self.user_id)
