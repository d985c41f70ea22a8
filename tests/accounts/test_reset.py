"""Password resets, through a real SMTP server on loopback."""

import re
import sys

import pytest
from django.core.management import CommandError, call_command
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts import mail
from accounts.models import ResetMail
from duel2048.common.limits import RATES
from tests.support.accounts import PASSWORD, log_in, named_token, new_guest, register
from tests.support.players import Api
from tools.stack import free_port

pytestmark = pytest.mark.django_db
NEW = "a new password"


@pytest.fixture(autouse=True)
def no_waits(monkeypatch):
    monkeypatch.setattr(mail, "RETRY_SECONDS", (0, 0))


def request(address="ada@example.org", expect=204):
    Api().post("/auth/password-reset", {"email": address}, expect)


def send():
    while mail.send_next():
        pass


def ask(address="ada@example.org", expect=204):
    request(address, expect)
    send()


def codes_in(text):
    return re.findall(r"https://duel\.example\.org/reset#(\S+)", text)


@pytest.fixture
def code(clock, ada, inbox):
    ask("ADA@Example.org")
    ((to, text),) = inbox.mails
    assert to == ["ada@example.org"]
    return codes_in(text)[0]


def confirm(code, password=NEW, expect=204):
    return Api().post("/auth/password-reset/confirm", {"code": code, "new_password": password}, expect)


def test_a_code_sets_the_password_once_and_revokes_every_token(ada, code):
    bot = named_token(ada)
    confirm(code)
    confirm(code, "yet another one", expect="invalid")
    for revoked in (ada, bot):
        revoked.get("/me", expect="unauthenticated")
    log_in("ada", expect="bad_credentials")
    log_in("ada", NEW)


def test_a_weak_password_does_not_use_the_code_up(code):
    assert list(confirm(code, "password", expect="invalid")["errors"]) == ["new_password"]
    confirm(code)


def test_a_code_lasts_an_hour(clock, ada, code):
    clock.advance(3599)
    Api().post("/auth/password-reset/check", {"code": code}, expect=204)
    clock.advance(2)
    assert list(confirm(code, expect="invalid")["errors"]) == ["code"]


def test_a_code_dies_with_a_change_of_email(ada, code):
    ada.patch("/me", {"email": "new@example.org", "password": PASSWORD})
    confirm(code, expect="invalid")


def test_a_code_stays_dead_when_the_email_is_changed_back(ada, code):
    for email in ("new@example.org", "ada@example.org"):
        ada.patch("/me", {"email": email, "password": PASSWORD})
    confirm(code, expect="invalid")
    log_in("ada")


def test_checking_a_code_does_not_use_it_and_tells_when_it_is_spent(code):
    Api().post("/auth/password-reset/check", {"code": code}, expect=204)
    confirm(code)
    Api().post("/auth/password-reset/check", {"code": code}, expect="invalid")


def test_a_code_is_one_word(code):
    assert code.isalnum()


def test_a_made_up_code_is_refused(code, ada, bob):
    hers, his = ada.user.id.hex, bob.user.id.hex
    swapped = urlsafe_base64_encode(urlsafe_base64_decode(code).replace(hers.encode(), his.encode()))
    for forged in ["x", "é" * 50, swapped, code[:-1], code[:44], urlsafe_base64_encode(hers.encode()), hers]:
        confirm(forged, expect="invalid")
    log_in("ada")


def test_a_reset_is_no_way_round_a_ban(clock, ada, code, ban):
    ban(ada)
    confirm(code, expect="banned")
    log_in("ada", expect="banned")


def test_a_reset_lets_in_someone_who_has_used_up_their_guesses(code):
    for _ in range(RATES.failed_logins_per_account_and_address.count):
        log_in("ada", "forgotten", expect="bad_credentials")
    confirm(code)
    log_in("ada", NEW)


def test_accounts_that_share_an_address_get_one_mail_with_a_link_each(ada, inbox):
    register("adas-bot", email="ada@example.org")
    ask()
    ((_, text),) = inbox.mails
    confirm(codes_in(text)[1])
    log_in("adas-bot", NEW)
    log_in("ada")


@pytest.mark.parametrize(("address", "mails"), [("ada@example.org", 3), ("nobody@example.org", 0)])
def test_known_and_unknown_addresses_are_answered_and_limited_alike(
    ada, inbox, address, mails, django_assert_max_num_queries
):
    for _ in range(RATES.password_resets_per_email.count):
        with django_assert_max_num_queries(3):
            request(address)
    ask(address.upper(), expect="rate_limited")
    assert len(inbox.mails) == mails
    assert not ResetMail.objects.exists()


def test_requests_are_limited_per_address(spend_all):
    spend_all("password_resets_per_address", "127.0.0.1")
    ask(expect="rate_limited")


def test_the_request_does_not_wait_for_the_mail_server(ada, inbox):
    request()
    assert not inbox.mails
    send()
    assert inbox.mails


def test_a_mail_never_has_the_host_name_that_it_was_asked_at(ada, inbox):
    Api().request("POST", "/auth/password-reset", {"email": "ada@example.org"}, headers={"Host": "other.example"})
    send()
    ((_, text),) = inbox.mails
    assert codes_in(text)
    assert "other.example" not in text


def test_a_mail_is_left_to_the_server_that_began_it_until_that_must_have_died(clock, ada, inbox, monkeypatch):
    request()
    with monkeypatch.context() as patch:
        patch.setattr(mail.EmailMessage, "send", lambda self: sys.exit())
        with pytest.raises(SystemExit):
            send()
    send()
    assert not inbox.mails
    clock.advance(mail.LONGEST_SENDING.total_seconds())
    send()
    assert len(inbox.mails) == 1


def test_a_mail_server_that_stays_down_is_logged_and_given_up_on(ada, inbox, settings, caplog):
    settings.EMAIL_PORT = free_port()
    ask()
    assert caplog.text.count("check DUEL2048_EMAIL_URL") == 3
    assert "given up" in caplog.messages[-1]


def test_a_mail_that_fails_is_tried_again_and_arrives_once(ada, inbox, caplog):
    inbox.refusals = 2
    ask()
    ((_, text),) = inbox.mails
    confirm(*codes_in(text))
    assert "try again later" in caplog.text
    assert "ada@" not in caplog.text


def test_a_reset_whose_reply_was_lost_can_be_sent_again(code):
    confirm(code)
    phone = log_in("ada", NEW)
    confirm(code)
    phone.get("/me")
    phone.post("/me/password", {"old_password": NEW, "new_password": NEW})
    confirm(code, expect="invalid")


def test_with_no_mail_server_nothing_is_logged_and_the_host_hands_a_link_over(ada, settings, caplog, capsys):
    settings.PUBLIC_URL = "https://duel.example.org"
    ask()
    assert ("ada@" in caplog.text, "reset#" in caplog.text, ResetMail.objects.exists()) == (False, False, False)
    assert ada.get("/config")["password_reset"] is False
    call_command("reset_link", " ADA ")
    confirm(*codes_in(capsys.readouterr().out))
    log_in("ada", NEW)


def test_config_says_that_mail_can_be_sent(inbox, nobody):
    assert nobody.get("/config")["password_reset"] is True


def test_the_host_is_told_why_there_is_no_link(ada, ban):
    ban(ada)
    for name, cause in {"nobody": "no account", new_guest().user.username: "a guest", "ada": "banned"}.items():
        with pytest.raises(CommandError, match=cause):
            call_command("reset_link", name)
