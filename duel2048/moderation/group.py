"""The ready-made group of moderators."""

from django.contrib.auth.models import Group, Permission

NAME = "Moderator"


def prepare() -> None:
    """Moderators may see every page and do every act, except to make more moderators."""
    permissions = Permission.objects.filter(content_type__app_label="moderation")
    group, _ = Group.objects.get_or_create(name=NAME)
    group.permissions.set(permissions.exclude(codename="appoint_moderators"))
