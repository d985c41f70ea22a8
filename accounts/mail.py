"""Sending mail from a thread of its own, so that no request waits on a mail server."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

MOST_WAITING = 1000
# Begun at once, a mail would compete with the reply, whose timing would then tell that there is one.
HEAD_START_SECONDS = 0.25
# The waits after each failure. They outlast a restart of the mail server, and greylisting.
RETRY_SECONDS = (2, 10, 30, 60, 120, 300, 600, 600)

logger = logging.getLogger(__name__)
_waiting: queue.Queue[None] = queue.Queue(MOST_WAITING)  # an item for each mail not yet sent or given up


class LogBackend(BaseEmailBackend):
    """With no mail server, the host finds a reset link in the log and passes it on."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            logger.warning(
                "DUEL2048_EMAIL_URL is not set, so this mail to %r was not sent:\n%s\n\n%s",
                ", ".join(message.to),
                message.subject,
                message.body,
            )
        return len(email_messages)


def send_later(write: Callable[[], EmailMessage | None]) -> None:
    """Write a mail and send it, both in the background. `write` must not use the database."""
    try:
        _waiting.put_nowait(None)
    except queue.Full:
        logger.error("%d mails are waiting for the mail server, so one more was dropped.", MOST_WAITING)
    else:
        _postman().submit(_send, write, RETRY_SECONDS, time.monotonic() + HEAD_START_SECONDS)


def wait_until_sent() -> None:
    _waiting.join()


def _send(write: Callable[[], EmailMessage | None], waits: Sequence[float], not_before: float = 0) -> None:
    time.sleep(max(0, not_before - time.monotonic()))
    try:
        if message := write():
            message.send()
    except OSError as error:  # smtplib's errors are among these
        outcome = f"will be tried again in {waits[0]} s" if waits else "is given up"
        logger.error("A mail could not be sent (%r) and %s; check DUEL2048_EMAIL_URL.", error, outcome)
        if waits:
            retry = threading.Timer(waits[0], _postman().submit, (_send, write, waits[1:]))
            retry.daemon = True  # it must not hold up the server's exit
            retry.start()
            return
    except Exception:
        logger.exception("A mail could not be sent.")
    _waiting.get()
    _waiting.task_done()


@cache
def _postman() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "mail")
