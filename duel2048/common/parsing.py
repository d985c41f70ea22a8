"""The one parser for JSON from outside. What it returns is safe to validate, store and send back."""

import codecs
import re
from typing import Any, TypeVar
from uuid import UUID

import msgspec

from duel2048.common.about import text_about
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import LIMITS

_Struct = TypeVar("_Struct", bound=msgspec.Struct)

# curl calls a body a form unless told otherwise, and a browser's fetch calls it text.
_READ_AS_JSON = {"", "application/json", "application/x-www-form-urlencoded", "text/plain"}
_decode = msgspec.json.Decoder().decode


def parse_body(raw: bytes, content_type: str) -> dict[str, Any]:
    """A request's body. No body is an empty object."""
    if len(raw) > LIMITS.body_bytes:
        raise body_too_large()
    if not raw.strip():
        return {}
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type not in _READ_AS_JSON and not media_type.endswith("+json"):
        raise Refused("unsupported_media_type", "Send the body as JSON, with Content-Type: application/json.")
    return parse_object(raw, "body")


def body_too_large() -> Refused:
    return Refused("too_large", f"A body is at most {LIMITS.body_bytes} bytes.")


def parse_object(raw: bytes, what: str) -> dict[str, Any]:
    """One JSON object, with no NUL, lone surrogate, infinite number or deep nesting in it."""
    try:
        value = _decode(raw.removeprefix(codecs.BOM_UTF8))
    except RecursionError:
        raise _too_deep(what) from None
    except (msgspec.MsgspecError, ValueError) as error:
        raise invalid(what, f"Must be JSON in UTF-8 ({error}).") from None
    if not isinstance(value, dict):
        raise invalid(what, "Must be a JSON object.")
    # Most messages have too few brackets and escapes to be worth walking.
    if raw.count(b"[") + raw.count(b"{") > LIMITS.json_depth or b"\\u0000" in raw:
        _check(value, what, depth=1)
    return value


def _check(value: object, what: str, depth: int) -> None:
    if isinstance(value, str) and "\0" in value:
        raise invalid(what, "Text may not hold a NUL character.")
    if isinstance(value, dict | list):
        if depth > LIMITS.json_depth:
            raise _too_deep(what)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, what, depth + 1)


def _too_deep(what: str) -> Refused:
    return invalid(what, f"May be nested at most {LIMITS.json_depth} deep.")


def parse_struct(message: dict[str, Any], kind: type[_Struct]) -> _Struct:
    """Forgives a number sent as a string, and a choice's letter case and spaces."""
    try:
        return msgspec.convert(message, kind)
    except msgspec.ValidationError:
        return _parse_loosely(message, kind)


def _parse_loosely(message: dict[str, Any], kind: type[_Struct]) -> _Struct:
    try:
        return msgspec.convert({name: _tidy(value) for name, value in message.items()}, kind, strict=False)
    except msgspec.ValidationError as error:
        reason, _, place = str(error).rpartition(" - at ")
        field = re.findall(r"\w+", place)[0 if reason else -1]  # with no place, it names the field that is missing
        raise invalid(field, f"{reason[:100] or 'Is required'}.", text_about(kind, field)) from None


def _tidy(value: object) -> object:
    if isinstance(value, list):
        return [_tidy(item) for item in value]
    return value.strip().lower() if isinstance(value, str) else value


def parse_id(text: str, field: str) -> UUID:
    """Ids are opaque to clients, so text that is not one is simply not found."""
    try:
        return msgspec.convert(text, UUID)
    except msgspec.ValidationError:
        raise Refused("not_found", f"Nothing has the id given in `{field}`.") from None


def parse_bearer(header: str) -> str | None:
    """The token in an Authorization header, or None if the header is empty."""
    match header.split():
        case []:
            return None
        case [scheme, token] if scheme.lower() == "bearer":
            return token
    raise Refused("unauthenticated", "Send the token as `Authorization: Bearer <token>`.")
