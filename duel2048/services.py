"""Turns the URLs of Postgres, Redis and the mail server into settings. No error repeats a URL: it holds a password."""

import os
import re
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

import environ  # type: ignore[import-untyped]
import redis
from django.core.exceptions import ImproperlyConfigured
from psycopg import ProgrammingError, pq
from psycopg.conninfo import conninfo_to_dict

LIBPQ_OPTIONS = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
POSTGRES_DEFAULTS = {
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,  # keepalives miss a host that vanishes with a query on its way
    # PgBouncer leaves a client that has no name with that of the session's last user.
    "fallback_application_name": "duel2048",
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
    parts = urlsplit(url)
    # libpq reads the hosts, ports and name. It would refuse a bare @ in the password, and repeat it in its error.
    try:
        where = conninfo_to_dict(f"postgres://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}")
    except ProgrammingError:
        where = {}
    if not where.get("dbname"):
        raise ImproperlyConfigured("DATABASE_URL names no database; write it like postgres://user@host/duel2048.")
    options: dict[str, Any] = POSTGRES_DEFAULTS | dict(parse_qsl(parts.query))
    role = options.pop("assume_role", "")
    for name in options.keys() - LIBPQ_OPTIONS:
        if name not in ("pgbouncer", "conn_max_age", "conn_health_checks"):  # connections are always kept and checked
            raise ImproperlyConfigured(f"DATABASE_URL has the option {name!r}, which Postgres lacks; remove it.")
        del options[name]
    for name, default in POSTGRES_DEFAULTS.items():
        if isinstance(default, int) and not str(options[name]).isdecimal():
            raise ImproperlyConfigured(f"DATABASE_URL has a {name} of {options[name]!r}; set it to a whole number.")
    if "," in str(options.get("host") or where.get("host")):
        options.setdefault("target_session_attrs", "read-write")  # or a standby that answers first would be kept
    if not is_pgbouncer(url):  # behind it, common/database/sessions.py sets the timeout in each transaction
        # As the session starts, and not by Django's option, so that the event loop and pg_dump have the role too.
        ours = [IDLE_TIMEOUT, "jit=off", *(["role=" + re.sub(r"([\s\\])", r"\\\1", role)] if role else [])]
        options["options"] = " ".join([*(f"-c {setting}" for setting in ours), options.get("options", "")]).strip()
    elif role:
        raise ImproperlyConfigured(
            "DATABASE_URL has assume_role, which PgBouncer cannot keep; "
            "remove it, and run ALTER ROLE login SET role = owner in Postgres."
        )
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": where["dbname"],
        "USER": unquote(parts.username or ""),
        "PASSWORD": unquote(parts.password or ""),
        "HOST": where.get("host", ""),
        "PORT": where.get("port", ""),
        "OPTIONS": options,
        "DISABLE_SERVER_SIDE_CURSORS": is_pgbouncer(url),
    }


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
