"""The ASGI application. `duel2048 serve` runs it under uvicorn, and any other ASGI server can."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "duel2048.settings")
django_application = get_wsgi_application()

from duel2048.gateway.routing import routes  # noqa: E402
from duel2048.server.limits import Limits  # noqa: E402
from duel2048.server.pooled import Pooled  # noqa: E402
from duel2048.server.runtime import lifespan  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": Limits(Pooled(django_application)),
        "websocket": Limits(URLRouter(routes)),
        "lifespan": lifespan,
    }
)
