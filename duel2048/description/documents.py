"""Both descriptions as files."""

from collections.abc import Callable

import msgspec

from duel2048.description.asyncapi import asyncapi
from duel2048.description.openapi import openapi
from duel2048.description.prose import DEFAULT_ORIGIN
from duel2048.description.schemas import Json

DOCUMENTS: dict[str, Callable[[str], Json]] = {"openapi.json": openapi, "asyncapi.json": asyncapi}


def encode(name: str, origin: str = DEFAULT_ORIGIN) -> bytes:
    return msgspec.json.format(msgspec.json.encode(DOCUMENTS[name](origin))) + b"\n"
