from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "duel2048.moderation"

    def ready(self) -> None:
        post_migrate.connect(_prepare_group, sender=self)


def _prepare_group(app_config: AppConfig, **options: Any) -> None:
    from django.contrib.auth.management import create_permissions

    from duel2048.moderation import group

    # A migration cannot do this, as Django makes permissions only after the last one.
    create_permissions(app_config, **options)
    if "moderation" in options.get("apps", apps).app_configs:  # not so if only other apps were migrated
        group.prepare()
