"""Fields that the requests of several apps share: text, credentials, an id, a size, a mode and whole rules."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from rest_framework import serializers

from accounts import passwords
from duel2048.common.errors import invalid_fields
from duel2048.engine.board import SIZES
from duel2048.engine.rules import GOALS

ALL = "all"
SHORTEST_SECONDS = 10
LONGEST_SECONDS = 3600


class Id(serializers.UUIDField):
    """DRF would take a number too, and makes of `true` a UUID that cannot be encoded."""

    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Size(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=SIZES[0], max_value=SIZES[-1], required=False, **options)


class OneOf(serializers.ChoiceField):
    """Its error says what there is to choose from."""

    def __init__(self, choices: Sequence[str], **options: Any) -> None:
        message = f"Must be one of {', '.join(choices)}."
        super().__init__(choices, required=False, error_messages={"invalid_choice": message}, **options)


class WantedRules(serializers.Serializer[Any]):
    size = Size(allow_null=True, help_text="The board's width and height. The default is 4.")
    goal = serializers.IntegerField(
        min_value=GOALS[0],
        max_value=GOALS[-1],
        required=False,
        allow_null=True,
        help_text="The tile that wins: a power of two, by default 2048. On size 3: at most 1024, by default 256.",
    )
    seconds = serializers.IntegerField(
        min_value=SHORTEST_SECONDS,
        max_value=LONGEST_SECONDS,
        required=False,
        allow_null=True,
        help_text="How long the duel runs. The default is `duel_seconds` in `GET /config`.",
    )

    def to_internal_value(self, data: Any) -> dict[str, int]:
        try:
            return {name: value for name, value in super().to_internal_value(data).items() if value is not None}
        except serializers.ValidationError as error:
            if not isinstance(data, dict):
                raise
            errors: Any = error.detail
            raise invalid_fields({f"rules.{name}": list(map(str, errors[name])) for name in errors}) from None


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
