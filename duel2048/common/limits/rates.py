"""Rates that hold across processes, counted atomically in the database."""

import ipaddress
from collections.abc import Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.db.models import F
from django.utils.crypto import salted_hmac

from duel2048.common import clock
from duel2048.common.errors import Refused
from duel2048.common.limits import RATES, Rate
from duel2048.common.models import RateCounter

# A refused use matches no row, so a flood writes nothing.
_SPEND = """
    INSERT INTO common_ratecounter AS counter (key, used, resets_ms) VALUES (%(key)s, 1, %(resets)s)
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN counter.resets_ms <= %(now)s THEN 1 ELSE counter.used + 1 END,
        resets_ms = CASE WHEN counter.resets_ms <= %(now)s THEN %(resets)s ELSE counter.resets_ms END
    WHERE counter.resets_ms <= %(now)s OR counter.used < %(count)s
"""


def spend(name: str, subject: object) -> None:
    """Count one use of the rate `name` (a field of `Rates`), or raise `rate_limited`.

    Call it outside the transaction that it guards, or a rollback gives the use back.
    """
    rate: Rate = getattr(RATES, name)
    if not settings.RATE_LIMITS:
        return
    key, now = key_of(name, subject), clock.now_ms()
    with connection.cursor() as cursor:
        cursor.execute(_SPEND, {"key": key.hex, "now": now, "resets": now + rate.seconds * 1000, "count": rate.count})
        if cursor.rowcount:
            return
    resets = RateCounter.objects.filter(key=key).values_list("resets_ms", flat=True).first() or now
    raise rate_limited(name, max(1, resets - now))


def refund(name: str, subject: object) -> None:
    """Give back one use. Spending first and refunding on success keeps a limit on failures atomic."""
    if settings.RATE_LIMITS:
        RateCounter.objects.filter(key=key_of(name, subject), used__gt=0).update(used=F("used") - 1)


def refuse_until(moment: datetime, now: datetime, detail: str) -> None:
    """Raise `rate_limited` until then. Such a wait is lifted along with the rates."""
    if settings.RATE_LIMITS and now < moment:
        raise Refused("rate_limited", detail, retry_after_ms=max(1, clock.to_ms(moment) - clock.to_ms(now)))


def rate_limited(name: str, retry_after_ms: int) -> Refused:
    rate: Rate = getattr(RATES, name)
    detail = f"The limit on {name.replace('_', ' ')} is {rate.count} in {rate.seconds} seconds."
    return Refused("rate_limited", detail, retry_after_ms=retry_after_ms)


def network_of(address: str) -> str:
    """What a per-address limit counts: an IPv4 address, or the /64 that one IPv6 subscriber is given."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def network_in(scope: Mapping[str, Any]) -> str:
    """The same, of an ASGI connection."""
    return network_of((scope.get("client") or [""])[0])


def secret_in(scope: Mapping[str, Any]) -> str:
    """What a per-token limit counts, before the token is checked."""
    header: bytes = dict(scope["headers"]).get(b"authorization", b"")
    return header.rpartition(b" ")[2].decode("latin-1")


def clear_lapsed() -> None:
    RateCounter.objects.filter(resets_ms__lt=clock.now_ms()).delete()


def key_of(name: str, subject: object) -> UUID:
    value = str(subject).encode(errors="backslashreplace")
    return UUID(bytes=salted_hmac(name, value, algorithm="sha256").digest()[:16])
