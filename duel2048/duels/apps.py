from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class DuelsConfig(AppConfig):
    name = "duel2048.duels"

    def ready(self) -> None:
        autodiscover_modules("kinds")
