from functools import cache

import msgspec
from msgspec import Meta, Struct


def about(text: str) -> Meta:
    """A field's text in the published descriptions: `score: Annotated[int, about("The sum of all merges.")]`."""
    return Meta(description=text)


@cache
def text_about(kind: type[Struct], field: str) -> str:
    _, schemas = msgspec.json.schema_components([kind])
    return str(schemas[kind.__name__]["properties"][field]["description"])
