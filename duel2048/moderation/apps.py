from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate

MODERATORS_GROUP = "Moderator"


class ModerationConfig(AppConfig):
    name = "duel2048.moderation"

    def ready(self) -> None:
        post_migrate.connect(_prepare_group, sender=self)


def _prepare_group(app_config: AppConfig, **options: Any) -> None:
    """Moderators may see every page and do every act, except to make more moderators."""
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    # A migration cannot do this, as Django makes permissions only after the last one.
    create_permissions(app_config, **options)
    if "moderation" in options.get("apps", apps).app_configs:  # not so if only other apps were migrated
        permissions = Permission.objects.filter(content_type__app_label="moderation")
        group, _ = Group.objects.get_or_create(name=MODERATORS_GROUP)
        group.permissions.set(permissions.exclude(codename="appoint_moderators"))
