from django.apps import AppConfig


class CommonConfig(AppConfig):
    name = "duel2048.common"

    def ready(self) -> None:
        from duel2048.common import lookups  # noqa: F401
