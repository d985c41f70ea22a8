"""An id in a request's body."""

from typing import Any
from uuid import UUID

from rest_framework import serializers


class Id(serializers.UUIDField):
    """DRF would take a number too, and makes of `true` a UUID that cannot be encoded."""

    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)
