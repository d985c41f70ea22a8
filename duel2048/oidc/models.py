from django.db import models
from django.utils import timezone

from accounts.models import User


class Identity(models.Model):
    """Who an account is at the provider. An email address would not do, since it can pass to another person."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    issuer = models.TextField()
    subject = models.TextField()
    signed_in_at = models.DateTimeField(default=timezone.now)  # when the provider last vouched for the person

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_to_an_identity")]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"
