from django.apps import AppConfig
from django.db.backends.signals import connection_created

from duel2048.common.database import sessions


class CommonConfig(AppConfig):
    name = "duel2048.common"

    def ready(self) -> None:
        connection_created.connect(sessions.watch_over)
