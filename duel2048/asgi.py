"""The ASGI application that `duel2048 serve` runs."""

import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "duel2048.settings")
django.setup()

from duel2048.server import front, runtime  # noqa: E402

application = ProtocolTypeRouter({"http": front.http, "websocket": front.websocket, "lifespan": runtime.lifespan})
