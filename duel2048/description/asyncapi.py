"""The AsyncAPI 3 description of the socket. As the format has it, `send` and `receive` are the server's."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from msgspec import Struct

from duel2048.common.errors import CODES
from duel2048.description import examples, prose
from duel2048.description.frames import CLOSE_CODES, EXCHANGES, PATH, PUSHED, REPLIES, ErrorFrame, Exchange, type_of
from duel2048.description.glossary.frames import WORDS
from duel2048.description.schemas import Json, Schemas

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
    frames = dict.fromkeys([*(exchange.sent for exchange in EXCHANGES), *REPLIES, *PUSHED])
    messages = {type_of(frame): _message(frame, schemas) for frame in frames}
    closings = "\n".join(f"- `{code:d}`: {meaning}" for code, meaning in CLOSE_CODES.items())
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
                "x-close-codes": {f"{code:d}": meaning for code, meaning in CLOSE_CODES.items()},
            }
        },
        "operations": {f"receive_{type_of(exchange.sent)}": _receiving(exchange) for exchange in EXCHANGES}
        | {f"push_{type_of(frame)}": _operation("send", frame) for frame in PUSHED},
        "components": {"messages": messages, "schemas": dict(sorted(schemas.named.items()))},
    }


def _message(frame: type[Struct], schemas: Schemas) -> Json:
    payload, (about, meanings) = schemas.of(frame), WORDS.get(frame.__name__, ("", {}))
    schema = schemas.named[frame.__name__]
    schema["description"] = about = about or schema["description"]
    for field, text in meanings.items():  # no Struct has `ref`: the gateway adds it to the encoded frame
        schema["properties"].setdefault(field, {})["description"] = text
    name = type_of(frame)
    return {
        "name": name,
        "summary": _summary(frame),
        "description": about,
        "payload": payload,
        "examples": [{"name": name, "payload": {"type": name} | examples.FRAMES.get(name, {})}],
    } | ({"correlationId": {"location": "$message.payload#/ref"}} if "ref" in meanings else {})


def _summary(frame: type[Struct]) -> str:
    about = WORDS.get(frame.__name__, ("", {}))[0] or prose.unwrap(frame.__doc__ or "")
    return about.partition(". ")[0].removesuffix(".")


def _operation(action: str, frame: type[Struct]) -> Json:
    return {"action": action, "summary": _summary(frame), "channel": _CHANNEL, "messages": _messages([frame])}


def _receiving(exchange: Exchange) -> Json:
    replies: list[type[Struct]] = [exchange.reply, ErrorFrame] if exchange.refusals else [exchange.reply]
    return _operation("receive", exchange.sent) | {
        "reply": {"channel": _CHANNEL, "messages": _messages(replies)},
        "x-error-codes": [code for code in CODES if code in exchange.refusals],
    }


def _messages(frames: Iterable[type[Struct]]) -> list[Json]:
    return [{"$ref": f"#/channels/socket/messages/{type_of(frame)}"} for frame in frames]
