from django.apps import AppConfig
from django.core.signals import request_started
from django.db.backends.signals import connection_created

from duel2048.common.database import sessions


class CommonConfig(AppConfig):
    name = "duel2048.common"

    def ready(self) -> None:
        connection_created.connect(sessions.watch_over)
        request_started.connect(sessions.notice_hang_up)
