"""The one form of cursor: the values that say where a reader stopped, in hexadecimal, joined by dots.

Readers store the cursors of `GET /results` for good, so this form never changes.
"""

from contextlib import suppress
from typing import Any, TypeAlias
from uuid import UUID

from duel2048.common.errors import Refused, invalid

Part: TypeAlias = int | UUID | bytes


def write(*parts: Part) -> str:
    return ".".join(map(_in_hex, parts))


def read(text: str, *kinds: type[Part], refusal: Refused | None = None) -> list[Any]:
    """Refuses any text that `write` could not have given, and a number that no column holds."""
    with suppress(ValueError):
        parts = [_from_hex(digits, kind) for digits, kind in zip(text.split("."), kinds, strict=True)]
        if write(*parts) == text and all(0 <= part < 2**63 for part in parts if isinstance(part, int)):
            return parts
    raise refusal or not_a_cursor()


def not_a_cursor() -> Refused:
    return invalid("cursor", "Must come from a recent `next` link of this list.")


def _in_hex(part: Part) -> str:
    return f"{part:x}" if isinstance(part, int) else part.hex if isinstance(part, UUID) else part.hex()


def _from_hex(digits: str, kind: type[Part]) -> Part:
    return int(digits, 16) if kind is int else UUID(digits) if kind is UUID else bytes.fromhex(digits)
