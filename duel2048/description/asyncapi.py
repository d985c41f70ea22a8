"""The AsyncAPI 3 description of the socket. As the format has it, `send` and `receive` are the server's."""

import inspect
from collections.abc import Iterable
from itertools import chain
from urllib.parse import urlsplit

from msgspec import Struct

from duel2048.common.errors import CODES
from duel2048.common.events.event import Pushed
from duel2048.description import examples, prose
from duel2048.description.schemas import Json, Schemas
from duel2048.gateway.closing import MEANINGS
from duel2048.gateway.frames import AuthFrame, ErrorFrame, HelloFrame
from duel2048.gateway.handlers import HANDLERS
from duel2048.gateway.routing import PATH

_CHANNEL = {"$ref": "#/channels/socket"}
_HANDSHAKE = {
    "type": "object",
    "properties": {
        "Authorization": {"type": "string", "description": "`Bearer <token>`, in place of an `auth` frame."}
    },
}


def servers(origin: str) -> Json:
    address = urlsplit(origin)
    return {"duel2048": {"host": address.netloc, "protocol": "wss" if address.scheme == "https" else "ws"}}


def asyncapi() -> Json:
    schemas = Schemas()
    pushed: list[type[Struct]] = [HelloFrame, *sorted(Pushed.__subclasses__(), key=type_of)]
    replies: dict[type[Struct], tuple[type[Struct], ...]] = {AuthFrame: (HelloFrame,)}
    replies |= {handler.frame: handler.replies for handler in HANDLERS.values()}
    frames: list[type[Struct]] = [*replies, *chain(*replies.values()), ErrorFrame, *pushed]
    messages = {type_of(frame): _message(frame, schemas) for frame in frames}
    closings = "\n".join(f"- `{code:d}`: {meaning}" for code, meaning in MEANINGS.items())
    return {
        "asyncapi": "3.0.0",
        "info": prose.info("duel2048 WebSocket API", prose.SOCKET),
        "defaultContentType": "application/json",
        "servers": servers(prose.DEFAULT_ORIGIN),
        "channels": {
            "socket": {
                "address": PATH,
                "description": f"{prose.CLOSING}\n\n{closings}",
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
                "bindings": {"ws": {"method": "GET", "headers": _HANDSHAKE}},
                "x-close-codes": {f"{code:d}": meaning for code, meaning in MEANINGS.items()},
            }
        },
        "operations": {f"receive_{type_of(sent)}": _receiving(sent, replies[sent]) for sent in replies}
        | {f"push_{type_of(frame)}": _operation("send", frame) for frame in pushed},
        "components": {"messages": messages, "schemas": dict(sorted(schemas.named.items()))},
    }


def type_of(frame: type[Struct]) -> str:
    return str(frame.__struct_config__.tag)


def _message(frame: type[Struct], schemas: Schemas) -> Json:
    name, payload = type_of(frame), schemas.of(frame)
    return {
        "name": name,
        "summary": _summary(frame),
        "description": schemas.named[frame.__name__]["description"],
        "payload": payload,
        "examples": [{"name": name, "payload": {"type": name} | examples.FRAMES.get(name, {})}],
    } | ({"correlationId": {"location": "$message.payload#/ref"}} if "ref" in frame.__struct_fields__ else {})


def _summary(frame: type[Struct]) -> str:
    return prose.unwrap(inspect.getdoc(frame) or "").partition(". ")[0].removesuffix(".")


def _operation(action: str, frame: type[Struct]) -> Json:
    return {"action": action, "summary": _summary(frame), "channel": _CHANNEL, "messages": _messages([frame])}


def _receiving(sent: type[Struct], replies: tuple[type[Struct], ...]) -> Json:
    """A refused `auth` is told by the close code alone."""
    handler = HANDLERS.get(type_of(sent))
    refusals = {"invalid", "rate_limited", "server_error", *handler.refusals} if handler else set()
    return _operation("receive", sent) | {
        "reply": {"channel": _CHANNEL, "messages": _messages([*replies, ErrorFrame] if handler else replies)},
        "x-access": handler.access if handler else "public",
        "x-error-codes": [code for code in CODES if code in refusals],
    }


def _messages(frames: Iterable[type[Struct]]) -> list[Json]:
    return [{"$ref": f"#/channels/socket/messages/{type_of(frame)}"} for frame in frames]
