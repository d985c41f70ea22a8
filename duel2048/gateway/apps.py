from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class GatewayConfig(AppConfig):
    name = "duel2048.gateway"

    def ready(self) -> None:
        autodiscover_modules("frames")
