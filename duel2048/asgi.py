"""The ASGI application. `duel2048 serve` runs it under uvicorn, and any other ASGI server can."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "duel2048.settings")
django_application = get_wsgi_application()

from duel2048.gateway.routing import routes  # noqa: E402
from duel2048.server import runtime  # noqa: E402
from duel2048.server.limits import Limits  # noqa: E402
from duel2048.server.pooled import Pooled  # noqa: E402

pooled = Pooled(django_application)


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    running = runtime.current()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await pooled.finish()
    await running.stop()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter(
    {
        "http": Limits(pooled),
        "websocket": Limits(URLRouter(routes)),
        "lifespan": lifespan,
    }
)
