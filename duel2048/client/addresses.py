"""A server's address, and the links that people paste."""

import re
from urllib.parse import urlsplit

import httpx

DEFAULT_URL = "http://127.0.0.1:8000"
API_PATH = "/api/v1"


def server_url(text: str) -> str:
    """The address with nothing after the server's root. Raises ValueError if it is not one.

    >>> server_url("https://example.org/api/v1/")
    'https://example.org'
    """
    try:
        url = httpx.URL(text.strip())
        url.host.encode("idna")  # raises for an empty or overlong label, as the resolver would
        named = re.fullmatch(rb"[\w.:-]+", url.raw_host)
        usable = named and url.scheme in ("http", "https") and 0 <= (url.port or 0) < 65536
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable or url.query or url.fragment or url.userinfo:
        raise ValueError(f"{text!r} is not a server's address, such as {DEFAULT_URL}.")
    return str(url).rstrip("/").removesuffix(API_PATH)


def split_invite(text: str) -> tuple[str | None, str]:
    """The server, if it is named, and the code of an invite given as a code or a link.

    >>> split_invite(" <https://example.org/i/Ab3x/?from=chat> ")
    ('https://example.org', 'Ab3x')
    >>> split_invite("Ab3x")
    (None, 'Ab3x')
    """
    return _split(text, "/i/", "an invite's code")


def split_arena(text: str) -> tuple[str | None, str]:
    """The same for an arena, given as an id, a code, its short link or the link to one of its pages.

    >>> split_arena("https://example.org/a/5c1f/screen")
    ('https://example.org', '5c1f')
    >>> split_arena("https://example.org/j/k7m2xq9d")
    ('https://example.org', 'k7m2xq9d')
    """
    return _split(re.sub(r"/[aj]/([\w-]+)(?:/\w+)?(?=/?(?:[?#>\s]|$))", r"/a/\1", text), "/a/", "an arena's id")


def is_arena_code(key: str) -> bool:
    """Whether it is a code, which people may type with a hyphen, and not an id."""
    return bool(re.fullmatch(r"\w{8}", key.replace("-", "")))


def _split(text: str, marker: str, what: str) -> tuple[str | None, str]:
    text = text.strip().strip("<>")
    link = urlsplit(text)
    root, found, code = link.path.rstrip("/").rpartition(marker)
    if not code or "/" in code:
        raise ValueError(f"{text!r} is neither {what} nor its link.")
    return (f"{link.scheme}://{link.netloc}{root}" if found and link.netloc else None), code
