"""What each schema and each of its fields means. A test fails for any that is missing here, or left over."""

from duel2048.description.glossary import accounts, duels, frames, games, server

# By the schema's name: what it is, and what each field is.
GLOSSARY: dict[str, tuple[str, dict[str, str]]] = (
    games.WORDS | duels.WORDS | accounts.WORDS | server.WORDS | frames.WORDS
)

_PAGE = (
    "One page of a list.",
    {"results": "This page's rows.", "next": "The next page's URL, or null if this is the last."},
)


def look_up(schema: str) -> tuple[str, dict[str, str]]:
    return _PAGE if schema.endswith("Page") else GLOSSARY.get(schema, ("", {}))
