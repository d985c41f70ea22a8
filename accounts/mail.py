"""Sending mail from a thread of its own, so that no request waits on a mail server."""

import logging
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

logger = logging.getLogger(__name__)
_room = threading.Semaphore(MOST_WAITING)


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
    if _room.acquire(blocking=False):
        _postman().submit(_send, write, time.monotonic() + HEAD_START_SECONDS)
    else:
        logger.error("%d mails are waiting for the mail server, so one more was dropped.", MOST_WAITING)


def wait_until_sent() -> None:
    _postman().submit(lambda: None).result()


def _send(write: Callable[[], EmailMessage | None], not_before: float) -> None:
    time.sleep(max(0, not_before - time.monotonic()))
    try:
        if message := write():
            message.send()
    except OSError as error:  # smtplib's errors are among these
        logger.error("A mail could not be sent (%r); check DUEL2048_EMAIL_URL.", error)
    except Exception:
        logger.exception("A mail could not be sent.")
    finally:
        _room.release()


@cache
def _postman() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "mail")
