"""The fields that the account routes share."""

from typing import Any

from rest_framework import serializers

from accounts import passwords


class Text(serializers.CharField):
    """DRF would take the number 1e3 for the text "1000.0"."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Password(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=passwords.MOST_CHARACTERS, trim_whitespace=False, **options)


class Email(serializers.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, **options)
