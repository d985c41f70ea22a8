from msgspec import Meta


def about(text: str) -> Meta:
    """A field's text in the published descriptions: `score: Annotated[int, about("The sum of all merges.")]`."""
    return Meta(description=text)
