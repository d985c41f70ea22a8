"""Turns the URLs of Postgres, Redis and the mail server into settings. No error repeats a URL: it holds a password."""

import os
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

import environ  # type: ignore[import-untyped]
import redis
from django.core.exceptions import ImproperlyConfigured
from psycopg import pq

LIBPQ_OPTIONS = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
DJANGO_OPTIONS = {"assume_role", "isolation_level", "prepare_threshold", "server_side_binding"}
POSTGRES_TIMEOUTS = {
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,  # keepalives miss a host that vanishes with a query on its way
}
# For what common/database/frozen.py leaves: a command's locks, and those that nobody waits for.
IDLE_TIMEOUT = "idle_in_transaction_session_timeout=10000"


class Redis(NamedTuple):
    url: str  # for redis-py
    broker_url: str  # for Celery, which reads a URL in its own way
    broker_tls: dict[str, Any] | None


def is_pgbouncer(url: str) -> bool:
    value = dict(parse_qsl(urlsplit(url).query)).get("pgbouncer", "false").lower()
    if value not in ("true", "false"):
        raise ImproperlyConfigured(f"DATABASE_URL has a pgbouncer of {value!r}; set it to true or false.")
    return value == "true"


def postgres(url: str) -> dict[str, Any]:
    database: dict[str, Any] = environ.Env.db_url_config(url, "django.db.backends.postgresql")
    if not database["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL names no database; write it like postgres://user@host/duel2048.")
    options = POSTGRES_TIMEOUTS | database.get("OPTIONS", {})
    options.pop("pgbouncer", None)
    # PgBouncer leaves a client that has no name with that of the session's last user.
    options.setdefault("fallback_application_name", "duel2048")
    for name, value in options.items():
        if name not in LIBPQ_OPTIONS | DJANGO_OPTIONS:
            raise ImproperlyConfigured(f"DATABASE_URL has the option {name!r}, which Postgres lacks; remove it.")
        if name in POSTGRES_TIMEOUTS and not isinstance(value, int):
            raise ImproperlyConfigured(f"DATABASE_URL has a {name} of {value!r}; set it to a whole number.")
    if is_pgbouncer(url):  # common/database/sessions.py then sets the timeout in each transaction
        database["DISABLE_SERVER_SIDE_CURSORS"] = True
    else:
        options["options"] = f"-c {IDLE_TIMEOUT} -c jit=off {options.get('options', '')}".strip()
    return database | {"HOST": unquote(database["HOST"]), "OPTIONS": options}


def redis_urls(url: str) -> Redis:
    parts = urlsplit(url)
    options = dict(parse_qsl(parts.query))
    options.pop("decode_responses", None)  # events are bytes
    if not (options.setdefault("db", parts.path.strip("/") or "0")).isdecimal():
        raise ImproperlyConfigured("REDIS_URL's 'db' must be a number; write it like redis://host:6379/0.")
    if parts.scheme == "rediss":
        options["ssl_cert_reqs"] = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
        if name in options and not os.access(options[name], os.R_OK):
            raise ImproperlyConfigured(f"REDIS_URL's {name}, {options[name]}, cannot be read; check the path.")
    url = f"{parts.scheme}://{parts.netloc}?{urlencode(options)}"
    try:
        pool = redis.ConnectionPool.from_url(url)
        pool.make_connection()  # checks the options, and does not connect
    except (TypeError, ValueError, redis.RedisError) as error:
        raise ImproperlyConfigured(
            f"REDIS_URL has an option that cannot be used ({error}); write it like redis://host:6379/0, "
            "or rediss:// for TLS."
        ) from None
    given = pool.connection_kwargs
    login = ":".join(quote(given.get(name, ""), safe="") for name in ("username", "password"))
    broker_url = f"{parts.scheme}://{login}@{parts.netloc.rpartition('@')[2]}/{given['db']}"
    return Redis(url, broker_url, {name: given[name] for name in given if name.startswith("ssl_")} or None)


def mail(url: str) -> dict[str, Any]:
    if not url:
        return {}
    config: dict[str, Any] = environ.Env.email_url_config(url)
    if not config["EMAIL_HOST"]:
        raise ImproperlyConfigured("DUEL2048_EMAIL_URL names no host; write it like smtps://user:password@host.")
    if config.pop("OPTIONS", None):  # to ignore `?tls=true` would send the password in the clear
        raise ImproperlyConfigured("DUEL2048_EMAIL_URL takes no options; ask for TLS with smtps:// or smtp+tls://.")
    # Port 465 begins with TLS, and 25 and 587 never do. django-environ takes smtps for STARTTLS.
    port = config["EMAIL_PORT"]
    if port == 465 or (urlsplit(url).scheme == "smtps" and port not in (25, 587)):
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return config
