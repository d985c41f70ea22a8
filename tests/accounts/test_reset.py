"""Password resets, through a real SMTP server on loopback."""

import re

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts import mail
from duel2048.common.limits import RATES
from tests.support.accounts import PASSWORD, log_in, named_token, register
from tests.support.players import Api
from tools.stack import free_port

pytestmark = pytest.mark.django_db
NEW = "a new password"


@pytest.fixture(autouse=True)
def no_head_start(monkeypatch):
    monkeypatch.setattr(mail, "HEAD_START_SECONDS", 0)
    monkeypatch.setattr(mail, "RETRY_SECONDS", (0, 0))


def ask(address="ada@example.org", expect=204):
    Api().post("/auth/password-reset", {"email": address}, expect)
    mail.wait_until_sent()


def codes_in(text):
    return re.findall(r"https://duel\.example\.org/reset#(\S+)", text)


@pytest.fixture
def code(clock, ada, inbox):
    ask("ADA@Example.org")
    ((to, text),) = inbox.mails
    assert to == ["ada@example.org"]
    return codes_in(text)[0]


def released_code(player):
    return f"{player.user.id.hex}-{default_token_generator.make_token(player.user)}"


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
    codes = [code, released_code(ada)]
    clock.advance(3599)
    for each in codes:
        Api().post("/auth/password-reset/check", {"code": each}, expect=204)
    clock.advance(2)
    for each in codes:
        assert list(confirm(each, expect="invalid")["errors"]) == ["code"]


def test_a_code_dies_with_a_change_of_email(ada, code):
    ada.patch("/me", {"email": "new@example.org", "password": PASSWORD})
    confirm(code, expect="invalid")


def test_a_code_stays_dead_when_the_email_is_changed_back(ada, code):
    released = released_code(ada)
    for email in ("new@example.org", "ada@example.org"):
        ada.patch("/me", {"email": email, "password": PASSWORD})
    for dead in (code, released):
        confirm(dead, expect="invalid")
    log_in("ada")


def test_a_code_that_the_released_version_sent_works_once(clock, ada):
    code = released_code(ada)
    confirm(code)
    confirm(code, "yet another one", expect="invalid")
    log_in("ada", NEW)


def test_checking_a_code_does_not_use_it_and_tells_when_it_is_spent(code):
    Api().post("/auth/password-reset/check", {"code": code}, expect=204)
    confirm(code)
    Api().post("/auth/password-reset/check", {"code": code}, expect="invalid")


def test_a_code_is_one_word(code):
    assert code.isalnum()


def test_a_made_up_code_is_refused(code, ada, bob):
    hers, his = ada.user.id.hex, bob.user.id.hex
    swapped = urlsafe_base64_encode(urlsafe_base64_decode(code).replace(hers.encode(), his.encode()))
    older = [hers, f"{hers}-é-é", f"{hers}-{'z' * 99}-1", released_code(ada).replace(hers, his)]
    for forged in ["x", "é" * 50, swapped, code[:-1], code[:44], urlsafe_base64_encode(hers.encode()), *older]:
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
    ada, inbox, address, mails, django_assert_num_queries
):
    for _ in range(RATES.password_resets_per_email.count):
        with django_assert_num_queries(3):
            ask(address)
    ask(address.upper(), expect="rate_limited")
    assert len(inbox.mails) == mails


def test_requests_are_limited_per_address(spend_all):
    spend_all("password_resets_per_address", "127.0.0.1")
    ask(expect="rate_limited")


def test_the_request_does_not_wait_for_the_mail_server(ada, inbox):
    inbox.answering.clear()
    Api().post("/auth/password-reset", {"email": "ada@example.org"}, expect=204)
    assert not inbox.mails
    inbox.answering.set()
    mail.wait_until_sent()
    assert inbox.mails


def test_a_mail_server_that_stays_down_is_logged_and_given_up_on(ada, inbox, settings, caplog):
    settings.EMAIL_PORT = free_port()
    ask()
    assert caplog.text.count("check DUEL2048_EMAIL_URL") == 3
    assert "given up" in caplog.messages[-1]


def test_a_mail_that_fails_is_tried_again_and_arrives_once(ada, inbox):
    inbox.refusals = 2
    ask()
    ((_, text),) = inbox.mails
    confirm(*codes_in(text))


def test_with_no_mail_server_the_link_is_in_the_log(ada, settings, caplog):
    settings.EMAIL_BACKEND, settings.PUBLIC_URL = "accounts.mail.LogBackend", "https://duel.example.org"
    ask()
    confirm(*codes_in(caplog.text))
