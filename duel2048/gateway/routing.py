from typing import Any

from django.urls import re_path

from duel2048.gateway.closing import Close
from duel2048.gateway.consumer import DuelConsumer
from duel2048.gateway.outbox import send_close

PATH = "/ws/v1"


async def turn_away(receive: Any, send: Any, code: Close, reason: str) -> None:
    await receive()
    await send({"type": "websocket.accept"})  # or the client would never see the code
    await send_close(send, code, reason)


async def _wrong_path(scope: Any, receive: Any, send: Any) -> None:
    await turn_away(receive, send, Close.WRONG_PATH, f"the socket is at {PATH}")


# Django's stubs know only HTTP views.
_route: Any = re_path
routes = [_route(rf"^{PATH[1:]}/?\Z", DuelConsumer.as_asgi()), _route("", _wrong_path)]
