"""Every setting. With DATABASE_URL and REDIS_URL this is the real stack; with neither, the embedded default."""

import logging
import sqlite3
from email.utils import formataddr
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from duel2048 import data_folder, services
from duel2048 import environment as env
from duel2048.engine.tiles import MOST_AHEAD

# The game

DUEL_SECONDS = env.whole_number("DUEL2048_DUEL_SECONDS", 180, 1, 86_400)
COUNTDOWN_SECONDS = env.whole_number("DUEL2048_COUNTDOWN_SECONDS", 3, 0, 60)
PACE = env.whole_number("DUEL2048_PACE", 20, 0, 10_000)
TILES_AHEAD = env.whole_number("DUEL2048_TILES_AHEAD", 3, 0, MOST_AHEAD)
DAY_ZONE = env.time_zone("DUEL2048_TIME_ZONE")  # Django's own, for logs and the admin, stays UTC
RATE_LIMITS = env.choice("DUEL2048_RATE_LIMITS", "on", "off") == "on"
FULL_AT_MS = env.whole_number("DUEL2048_FULL_AT_MS", 100, 0, 60_000)

# Storage

DATA_DIR = env.data_dir("DUEL2048_DATA_DIR")
DATABASE_URL = env.url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host/duel2048")
REDIS_URL = env.url("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")
if bool(DATABASE_URL) != bool(REDIS_URL):
    raise ImproperlyConfigured(
        f"{'REDIS_URL' if DATABASE_URL else 'DATABASE_URL'} is not set; "
        "set both DATABASE_URL and REDIS_URL, or neither for the embedded default."
    )
EMBEDDED = not DATABASE_URL
PGBOUNCER = services.is_pgbouncer(DATABASE_URL)

_database: dict[str, Any]
if EMBEDDED:
    if sqlite3.sqlite_version_info < (3, 35):  # the first with RETURNING
        raise ImproperlyConfigured(
            f"the embedded default needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}; "
            "use a newer one, or set DATABASE_URL and REDIS_URL."
        )
    SECRET_KEY = env.secret_key("DUEL2048_SECRET_KEY", data_folder.secret_key(DATA_DIR))
    _database = {
        "ENGINE": "duel2048.common.database.sqlite",
        "NAME": DATA_DIR / "duel2048.sqlite3",
        "OPTIONS": {
            # SQLite has no row locks, so each transaction takes the write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
else:
    SECRET_KEY = env.secret_key("DUEL2048_SECRET_KEY")
    _database = services.postgres(DATABASE_URL)
    # Pub/sub ignores Redis's database number, so installations that share a Redis are kept apart by name.
    REDIS_PREFIX = f"duel2048:{_database['NAME']}:"
    REDIS_URL, CELERY_BROKER_URL, CELERY_BROKER_USE_SSL = services.redis_urls(REDIS_URL)
    _redis_timeouts = {"socket_timeout": 1, "socket_connect_timeout": 1}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, **_redis_timeouts}], "prefix": REDIS_PREFIX},
        }
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {"global_keyprefix": REDIS_PREFIX, "max_retries": 0, **_redis_timeouts}

# Database work runs on a fixed set of threads (common/database/threads.py), and each keeps its connection.
DATABASES = {"default": _database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A lost task costs a second, until the next sweep: so no results, no retries, and no waiting on the broker.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_DB_REUSE_MAX = 1000  # or Celery connects to Postgres anew for each task

# The address

_public_url = env.public_url("DUEL2048_PUBLIC_URL")
# Where none is given, `serve` passes on the address that it listens on.
PUBLIC_URL = _public_url or env.text("_DUEL2048_SERVED_URL", "http://127.0.0.1:8000")
PUBLIC_URL_IS_SET = bool(_public_url)
_host = urlsplit(PUBLIC_URL).hostname or ""
_loopback = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, *_loopback] if _public_url else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
TRUSTED_PROXIES = env.networks("DUEL2048_TRUSTED_PROXIES")
METRICS_TOKEN = env.unquoted("DUEL2048_METRICS_TOKEN")

HTTPS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_REDIRECT_EXEMPT = [r"^api/", r"^(healthz|readyz|metrics)/?$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# Subdomains and browsers' preload lists are for the domain's owner to decide, in the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The host's name for the server, and its members

SITE_NAME = env.line("DUEL2048_SITE_NAME", "duel2048", 60)
CONTACT = env.line("DUEL2048_CONTACT", "", 200)
TERMS_URL = env.link("DUEL2048_TERMS_URL", "https://example.org/terms")
PRIVACY_URL = env.link("DUEL2048_PRIVACY_URL", "https://example.org/privacy")

PRIVATE = env.choice("DUEL2048_PRIVATE", "off", "on") == "on"
_join_code = env.line("DUEL2048_JOIN_CODE", "", 100)
if _join_code and not env.unquoted("DUEL2048_PRIVATE"):
    raise ImproperlyConfigured("DUEL2048_JOIN_CODE keeps nobody out by itself; set DUEL2048_PRIVATE=on too.")
if _join_code and sum(map(str.isalnum, _join_code)) < 4:
    raise ImproperlyConfigured("DUEL2048_JOIN_CODE is too easy to guess; use 4 letters or digits at the least.")
JOIN_CODE = _join_code if PRIVATE else ""

OIDC_ISSUER = env.issuer("DUEL2048_OIDC_ISSUER")
OIDC_CLIENT_ID = env.unquoted("DUEL2048_OIDC_CLIENT_ID")
OIDC_CLIENT_SECRET = env.unquoted("DUEL2048_OIDC_CLIENT_SECRET")
OIDC_DOMAINS = env.domains("DUEL2048_OIDC_DOMAINS")
if any((OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, OIDC_DOMAINS)) and not (OIDC_ISSUER and OIDC_CLIENT_ID):
    raise ImproperlyConfigured(
        f"DUEL2048_OIDC_{'CLIENT_ID' if OIDC_ISSUER else 'ISSUER'} is not set; signing in through a provider needs it."
    )

# Django

INSTALLED_APPS = [
    "duel2048.server",
    "duel2048.description",
    "duel2048.ops",
    "duel2048.web",
    "duel2048.moderation",
    "duel2048.analysis",
    "duel2048.oidc",
    "duel2048.gateway",
    "duel2048.api",
    "duel2048.arenas",
    "duel2048.house",
    "duel2048.lobby",
    "duel2048.duels",
    "duel2048.people",
    "leaderboard",
    "duel2048.games",
    "accounts",
    "duel2048.common",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "duel2048.ops.routes.answer_probes_at_any_host",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "duel2048.api.private.keep_private",
    "duel2048.routes.answer_api",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
ROOT_URLCONF = "duel2048.urls"
ASGI_APPLICATION = "duel2048.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "duel2048.common.site.context",
            ]
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

# Files are served from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["accounts.passwords.Argon2Hasher"]
PASSWORD_RESET_TIMEOUT = 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

_email = services.mail(
    env.url("DUEL2048_EMAIL_URL", ("smtp", "smtps", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587")
)
SENDS_MAIL = bool(_email)
globals().update(_email)
EMAIL_TIMEOUT = 10
_sender_name = "" if SITE_NAME == "duel2048" else SITE_NAME
DEFAULT_FROM_EMAIL = env.sender("DUEL2048_EMAIL_FROM", formataddr((_sender_name, f"duel2048@{_host}")))

CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/(api/|\.well-known/oauth-|healthz|readyz)"
CORS_EXPOSE_HEADERS = ["Retry-After", "X-Request-Id"]

REST_FRAMEWORK = {"EXCEPTION_HANDLER": "duel2048.api.problems.handle_exception"}

SPECTACULAR_SETTINGS = {
    "OAS_VERSION": "3.1.0",
    "ENFORCE_NON_BLANK_FIELDS": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

logging.captureWarnings(True)
LOG_FORMAT = env.choice("DUEL2048_LOG_FORMAT", "text", "json")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "duel2048.ops.logs.JsonFormatter"},
    },
    "filters": {
        "short_refusals": {"()": "duel2048.ops.logs.ShortRefusals"},
        # Any client can cause this line and its traceback, and the close code tells it why.
        "not_bad_text": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: not str(record.msg).startswith("Invalid UTF-8"),
        },
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT, "filters": ["short_refusals"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "uvicorn.error": {"filters": ["not_bad_text"]},
        "django.request": {"level": "ERROR"},
        # Each prints a long traceback every second that Redis is down. The layer and the worker say it in a line.
        "channels_redis.pubsub": {"level": "CRITICAL"},
        "celery.beat": {"level": "CRITICAL"},
        **{
            package: {"level": env.choice("DUEL2048_LOG_LEVEL", "info", "debug", "warning", "error").upper()}
            for package in ("duel2048", "accounts", "leaderboard")
        },
    },
}
