import email.policy
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller

from accounts.models import User
from duel2048.common.clock import now
from duel2048.common.limits import RATES, rates
from duel2048.common.models import RateCounter
from tests.support.accounts import register
from tools.stack import free_port


@pytest.fixture
def ada(db):
    """Unlike the shared fixture's, this Ada has a password and an email."""
    return register("ada", email="ada@example.org")


@pytest.fixture
def spend_all(db):
    """Use up a rate without making hundreds of requests."""

    def spend(name, subject):
        rates.spend(name, subject)
        RateCounter.objects.update(used=getattr(RATES, name).count)

    return spend


@pytest.fixture
def ban(db):
    return lambda player: User.objects.filter(id=player.id).update(banned_until=now() + timedelta(days=1))


class Inbox:
    """What a real SMTP server on loopback has received: recipients and text."""

    def __init__(self):
        self.port = free_port()
        self.mails = []
        self.refusals = 0

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusals:
            self.refusals -= 1
            return f"451 <{envelope.rcpt_tos[0]}>: try again later"
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.mails.append((envelope.rcpt_tos, message.get_content()))
        return "250 OK"


@pytest.fixture
def inbox(settings):
    inbox = Inbox()
    server = Controller(inbox, hostname="127.0.0.1", port=inbox.port, ready_timeout=30)
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://duel.example.org"
    yield inbox
    server.stop()
