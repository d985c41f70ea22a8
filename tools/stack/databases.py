"""Fresh databases on a throwaway Postgres, named by its URL."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psycopg

TEMPLATE = "duel2048_template"


def database_url(server_url: str, name: str) -> str:
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


def create_database(server_url: str, name: str, template: str = "template1") -> str:
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(f'CREATE DATABASE "{name}" TEMPLATE "{template}"')
    return database_url(server_url, name)


@contextmanager
def fresh_database(server_url: str, migrate: Callable[[str], object] | None = None) -> Iterator[str]:
    """The URL of a new database: empty, or a copy of a template that `migrate(url)` fills once."""
    name = f"duel2048_{secrets.token_hex(4)}"
    if migrate is None:
        url = create_database(server_url, name)
    else:
        _ensure_template(server_url, migrate)
        url = create_database(server_url, name, TEMPLATE)
    try:
        yield url
    finally:
        with (
            suppress(psycopg.OperationalError),  # a test may have killed the server
            psycopg.connect(server_url, autocommit=True, connect_timeout=2) as admin,
        ):
            admin.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


def _ensure_template(server_url: str, migrate: Callable[[str], object]) -> None:
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute("SELECT pg_advisory_lock(2048)")
        if admin.execute("SELECT FROM pg_database WHERE datname = %s", [TEMPLATE]).rowcount:
            return
        # Under another name until it is whole, so that a failed migration leaves no template.
        draft = f"draft_{secrets.token_hex(4)}"
        migrate(create_database(server_url, draft))
        admin.execute(f'ALTER DATABASE "{draft}" RENAME TO "{TEMPLATE}"')
