"""Starting uvicorn. Its worker processes import this before Django is set up."""

import contextlib
import errno
import multiprocessing
import os
import signal
import socket
import sys
import threading

import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from uvicorn.supervisors import Multiprocess

from duel2048.common.limits import LIMITS
from duel2048.data_folder import lock_for_sole_use
from duel2048.server.starting import announce, prepare_database

BACKLOG = 4096
SHUTDOWN_SECONDS = 10
PING_SECONDS = 20
UNREAD_SECONDS: float = LIMITS.unread_seconds


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ImproperlyConfigured(f"port {port} is in use; stop what has it, or pass another --port.") from None
        raise ImproperlyConfigured(f"cannot listen on {host} port {port} ({error}); check --host and --port.") from None
    # Accepted sockets inherit it. Without it, a small frame can wait 40 ms for the last one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # uvicorn would keep what a client does not read for good, even after closing
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(UNREAD_SECONDS * 1000))
    return listener


def _address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(host: str, port: int, workers: int) -> None:
    """Returns after SIGINT or SIGTERM, once requests in flight are answered and sockets are closed."""
    with lock_for_sole_use(settings.DATA_DIR) if settings.EMBEDDED else contextlib.nullcontext():
        prepare_database()
        connection.close()
        with _listen(host, port) as listener:
            address = _address_of(listener)
            _use_as_public_url(address)
            storage = f"embedded, with its data in {settings.DATA_DIR}" if settings.EMBEDDED else "on Postgres"
            announce(f"duel2048 is serving at {address} ({storage})")
            _run_uvicorn(listener, workers)


def _run_uvicorn(listener: socket.socket, workers: int) -> None:
    _allow_many_sockets()
    config = uvicorn.Config(
        "duel2048.asgi:application",
        workers=workers,
        backlog=BACKLOG,
        lifespan="on",
        interface="asgi3",
        http="duel2048.server.http_protocol:HttpProtocol",
        ws="duel2048.server.socket_protocol:SocketProtocol",
        ws_max_size=LIMITS.frame_bytes,
        ws_per_message_deflate=False,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        proxy_headers=False,  # the application reads them, under any server
        timeout_keep_alive=LIMITS.idle_seconds,  # longer than a proxy keeps one, so the proxy closes first
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        timeout_worker_healthcheck=30,
        callback_notify=_stop_if_orphaned if workers > 1 else None,
        timeout_notify=1,
        log_config=None,
        access_log=False,
        server_header=False,
    )
    if workers > 1:
        Multiprocess(config, sockets=[listener]).run()
        return
    # uvicorn raises the signal again once it has shut down. Stopping when asked is no failure.
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])


def _use_as_public_url(address: str) -> None:
    """For links, unless DUEL2048_PUBLIC_URL is set. Worker processes read their settings anew."""
    if not os.environ.get("DUEL2048_PUBLIC_URL", "").strip():
        os.environ["_DUEL2048_SERVED_URL"] = settings.PUBLIC_URL = address


async def _stop_if_orphaned() -> None:
    """A parent that was killed told none of its workers, and they would keep the port."""
    if (parent := multiprocessing.parent_process()) and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
