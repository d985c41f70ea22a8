"""Both descriptions as files. Each is built once in a process."""

from functools import cache

import msgspec

from duel2048.description import asyncapi, openapi
from duel2048.description.prose import DEFAULT_ORIGIN
from duel2048.description.schemas import Json

OPENAPI, ASYNCAPI = DOCUMENTS = ("openapi.json", "asyncapi.json")


@cache
def build(name: str) -> Json:
    return openapi.openapi() if name == OPENAPI else asyncapi.asyncapi()


def encode(name: str, origin: str = DEFAULT_ORIGIN) -> bytes:
    servers = openapi.servers(origin) if name == OPENAPI else asyncapi.servers(origin)
    return msgspec.json.format(msgspec.json.encode(build(name) | {"servers": servers})) + b"\n"
