"""The mail with a reset link. It waits in the database, so no request waits for it and no restart loses it."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from typing import NoReturn

from django.conf import settings
from django.core.mail import EmailMessage

from accounts import resets
from accounts.models import ResetMail, User
from duel2048.common import clock
from duel2048.common.database.threads import Threads
from duel2048.common.errors import Refused
from duel2048.common.limits import rates

ACCOUNTS_IN_A_MAIL = 50
LOOK_EVERY_SECONDS = 1
# The waits after each failure. They outlast a restart of the mail server, and greylisting.
RETRY_SECONDS = (2, 10, 30, 60, 120, 300, 600, 600)
# After this long, a process that began to send a mail is taken to have died.
LONGEST_SENDING = timedelta(seconds=30)

_LETTER = """\
Someone asked to reset your password at {site} ({address}).

{links}

A link works once, for {minutes} minutes. Using it signs the account out
everywhere and revokes its named tokens and apps.

If you did not ask for this, do nothing: your password stays as it is.
"""

logger = logging.getLogger(__name__)
_THREAD = Threads("mail", 1)


def request_reset(email: str, address: str) -> None:
    """It does not look the address up, so its timing cannot tell whether an account has it."""
    rates.spend("password_resets_per_address", address)
    rates.spend("password_resets_per_email", email.lower())
    if settings.SENDS_MAIL:
        ResetMail.objects.create(email=email, due_at=clock.now())


async def keep_sending() -> NoReturn:
    while True:
        await asyncio.sleep(LOOK_EVERY_SECONDS)
        with suppress(Refused):  # the database is down
            while settings.SENDS_MAIL and await _THREAD.run(send_next):
                pass


def send_next() -> bool:
    """Try the mail that has been due for longest. False if none is due."""
    now = clock.now()
    due = ResetMail.objects.filter(due_at__lte=now)
    if (mail := due.order_by("due_at").first()) is None:
        return False
    if not due.filter(id=mail.id).update(due_at=now + LONGEST_SENDING):  # another server has it
        return True
    users = list(User.objects.with_email(mail.email).order_by("created_at")[:ACCOUNTS_IN_A_MAIL])
    try:
        if users:
            _letter(users).send()
    except (OSError, ValueError) as error:  # smtplib's errors, and Django's for an address that it cannot write
        _note_failure(mail, repr(error).replace(users[0].email, "the address"))
    else:
        mail.delete()
    return True


def _note_failure(mail: ResetMail, cause: str) -> None:
    if mail.failures < len(RETRY_SECONDS):
        wait = RETRY_SECONDS[mail.failures]
        due_at = clock.now() + timedelta(seconds=wait)
        ResetMail.objects.filter(id=mail.id).update(due_at=due_at, failures=mail.failures + 1)
        outcome = f"will be tried again in {wait} s"
    else:
        mail.delete()
        outcome = "is given up"
    logger.error("A mail could not be sent (%s) and %s; check DUEL2048_EMAIL_URL.", cause, outcome)


def _letter(users: list[User]) -> EmailMessage:
    links = "\n\n".join(f"To choose a new password for {user}, open:\n{resets.make_link(user)}" for user in users)
    minutes = settings.PASSWORD_RESET_TIMEOUT // 60
    body = _LETTER.format(site=settings.SITE_NAME, address=settings.PUBLIC_URL, links=links, minutes=minutes)
    notes = {"Contact": settings.CONTACT, "Terms": settings.TERMS_URL, "Privacy": settings.PRIVACY_URL}
    if foot := "".join(f"{label}: {value}\n" for label, value in notes.items() if value):
        body += f"\n{foot}"
    # To the address as it is stored, never as it was typed.
    return EmailMessage(f"Reset your {settings.SITE_NAME} password", body, to=[users[0].email])
