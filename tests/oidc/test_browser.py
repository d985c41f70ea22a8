"""A browser signs in through the provider, plays, and deletes the account. It is one of the slow tests."""

from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.oidc.provider import Provider
from tests.stacks import SETTINGS, launch
from tests.support.oauth import ASKING
from tests.web.profiles import Profiles
from tests.web.visitor import PHONE
from tools.stack import Cluster, Embedded, free_port

expect.set_options(timeout=30_000)
OWN = {
    "PRIVATE": "on",
    "JOIN_CODE": "maple tree",
    "SITE_NAME": "<b>Hill</b> School",
    "CONTACT": "it@example.org",
    "TERMS_URL": "https://example.org/terms",
    "PRIVACY_URL": "https://example.org/privacy",
    "OIDC_DOMAINS": "example.org",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    port = free_port()
    with ExitStack() as stack:
        provider = stack.enter_context(Provider(tmp_path_factory.mktemp("provider"), f"http://127.0.0.1:{port}"))
        env = SETTINGS | {f"DUEL2048_{name}": value for name, value in (OWN | provider.settings).items()}
        yield launch(stack, Embedded(env=env, port=port) if settings.EMBEDDED else Cluster(env=env, port=port))


@pytest.fixture
def visitor(browser, server):
    with closing(Profiles(browser)) as profiles:
        yield lambda **options: profiles.new(server.url, **options)
    profiles.require_no_faults()


def at_the_provider(person, subject, domain="example.org"):
    person.fill(subject=subject, email=f"{subject}@{domain}")
    person.button("Sign in").click()


def sign_in(person, subject, **options):
    person.button("Sign in with your organisation").click()
    at_the_provider(person, subject, **options)


def choose_name(person, username):
    person.fill(username=username)
    person.button("Start playing").click()
    person.sees(f"Welcome, {username}")


def play(person):
    person.waits_until_connected()
    person.press(person.account.latest_game()["legal"][0])
    person.waits_for(lambda: person.account.latest_game()["seq"], "the move to be stored")


def play_as_a_guest(person):
    person.fill(join_code="maple tree")
    person.button("Join").click()
    play(person)
    return person.account.latest_game()["id"]


def test_sign_in_play_and_delete(visitor):
    ada = visitor(device=PHONE).open("/leaderboards")
    expect(ada.page).to_have_title("Members only · <b>Hill</b> School")
    sign_in(ada, "s-1")
    expect(ada.link("privacy notice")).to_have_attribute("href", OWN["PRIVACY_URL"])
    assert ada.axe_findings() == []
    choose_name(ada, "ada")
    assert ada.path == "/leaderboards"
    play(ada.go("/"))

    ada.go("/account").sees("you have no password here")
    ada.button("New token").click()
    ada.fill(name="my bot")
    ada.button("Make a token").click()
    ada.button("Done").click()

    account = ada.account
    ada.button("Delete account").click()
    ada.button("Sign in again to confirm").click()
    at_the_provider(ada, "s-1")
    ada.sees("Delete ada?")
    assert account.get("/me")["username"] == "ada"
    ada.button("Delete account").click()
    ada.sees("Your account is deleted.")
    assert account.call("GET", "/me", may_fail=True)["code"] == "unauthenticated"
    sign_in(ada, "s-1")  # the provider asks again, for the next person at a shared computer
    ada.sees("Choose a username")


def test_a_guests_games_come_along_the_first_time_and_on_a_second_device(visitor):
    phone, laptop = visitor(device=PHONE).open(), visitor().open()
    games = {play_as_a_guest(phone), play_as_a_guest(laptop)}
    phone.go("/register")
    expect(phone.link("terms")).to_have_attribute("href", OWN["TERMS_URL"])
    sign_in(phone, "s-2")
    choose_name(phone, "bob")
    sign_in(laptop.go("/login"), "s-2")
    laptop.button("Bring them along").click()
    laptop.sees("Welcome, bob. 1 game came along")
    assert {game["id"] for game in phone.account.get("/games")["results"]} == games


def test_an_outsider_is_told_why_not(visitor):
    outsider = visitor().open()
    sign_in(outsider, "s-3", domain="example.com")
    outsider.sees("a verified address at example.org")
    assert outsider.axe_findings() == []
    outsider.button("Sign in again").click()
    at_the_provider(outsider, "s-5")
    outsider.sees("Choose a username")


def test_an_apps_request_leads_through_the_provider_and_back(visitor):
    cyd = visitor().open(f"/oauth/authorize?{urlencode(ASKING)}")
    sign_in(cyd, "s-4")
    cyd.fill(username="cyd")
    cyd.button("Start playing").click()
    cyd.sees("wants to use your account at <b>Hill</b> School")


def test_a_moderator_signs_in_to_the_admin(visitor, server):
    dee = visitor().open()
    sign_in(dee, "s-6")
    choose_name(dee, "dee")
    dee.account.change(server, is_staff=True, is_superuser=True)
    dee.open("/admin/")
    dee.link("Sign in with your organisation").click()
    expect(dee.page).to_have_title("Moderation | <b>Hill</b> School moderation")
