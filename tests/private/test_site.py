"""The host's name and links, and the settings of a server of one's own."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.utils.html import escape

from accounts.mail import send_next
from tests.ops.test_settings import load  # noqa: F401
from tests.support.accounts import register

NAME = 'École <b>"7B"</b>, & co'
SITE = {
    "name": NAME,
    "contact": "<i>room 12</i> or it@example.org",
    "terms_url": "https://example.org/terms?a=1&b=2",
    "privacy_url": "https://example.org/privacy",
}
PROVIDER = {"OIDC_ISSUER": "https://login.example.org", "OIDC_CLIENT_ID": "duel"}


@pytest.fixture
def named(db, settings):
    settings.SITE_NAME, settings.CONTACT, settings.TERMS_URL, settings.PRIVACY_URL = SITE.values()


@pytest.fixture
def read(load):  # noqa: F811
    return lambda **variables: load(**{f"DUEL2048_{name}": value for name, value in variables.items()})


def test_with_nothing_set_nothing_shows(nobody, client):
    config = nobody.get("/config")
    assert config["site"] == {"name": "duel2048", "contact": None, "terms_url": None, "privacy_url": None}
    assert not any(config[name] for name in ("private", "join_code", "oidc"))
    page = client.get("/")
    assert ("<footer" in page.text, "X-Robots-Tag" in page) == (False, False)


def test_config_and_the_home_screen_have_the_name(named, nobody, client):
    assert nobody.get("/config")["site"] == SITE
    manifest = client.get("/manifest.json").json()
    assert manifest["name"] == manifest["short_name"] == NAME
    assert all(client.get(icon["src"]).status_code == 200 for icon in manifest["icons"])


@pytest.mark.parametrize("path", ["/", "/i/abc", "/oauth/authorize", "/offline", "/admin/login/"])
def test_pages_show_them_as_text(named, client, path):
    page = client.get(path).text
    assert escape(NAME) in page.partition("</title>")[0]
    assert [markup for markup in ('<b>"7B"', "<i>room") if markup in page] == []
    if path != "/offline":
        links = (escape(SITE["terms_url"]), SITE["privacy_url"], "mailto:it@example.org")
        assert all(f'href="{link}"' in page for link in links)


def test_mail_has_them(named, nobody, settings, mailoutbox):
    settings.SENDS_MAIL = True
    register("ada", email="ada@example.org")
    nobody.post("/auth/password-reset", {"email": "ada@example.org"})
    send_next()
    assert mailoutbox[0].subject == f"Reset your {NAME} password"
    assert all(value in mailoutbox[0].body for value in SITE.values())


def test_the_name_is_the_senders_too(read):
    sender = read(SITE_NAME=NAME, PUBLIC_URL="https://duel.example.org")["DEFAULT_FROM_EMAIL"]
    assert EmailMessage(from_email=sender).message()["From"].endswith(" <duel2048@duel.example.org>")


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("SITE_NAME", '"Room\n 12 "', "Room 12"),
        ("OIDC_ISSUER", "https://login.example.org/school/", "https://login.example.org/school"),
        ("OIDC_ISSUER", "https://login.example.org/.well-known/openid-configuration", "https://login.example.org"),
        ("OIDC_ISSUER", "https://example.org/a/.well-known/openid-configuration/", "https://example.org/a"),
        ("OIDC_ISSUER", "https://example.org/a/.well-known/openid-configuration?appid=3", "https://example.org/a"),
        ("SITE_NAME", '"Tiles" and "Twos"', '"Tiles" and "Twos"'),
        ("SITE_NAME", "\u201cRoom #12\u201d", "Room #12"),
        ("SITE_NAME", '"Room # 12"', "Room # 12"),
        ("PRIVATE", "' On '", True),
        ("OIDC_DOMAINS", "@Example.org, pupils.example.org", ["example.org", "pupils.example.org"]),
    ],
)
def test_settings_as_people_type_them(read, name, typed, meant):
    assert read(**PROVIDER | {name: typed})[name] == meant


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"SITE_NAME": "x" * 61}, "SITE_NAME .* 60"),
        ({"TERMS_URL": "javascript:alert(1)"}, "TERMS_URL .* like https://"),
        ({"PRIVACY_URL": "example.org/privacy"}, "PRIVACY_URL .* like https://"),
        ({"PRIVATE": "yes"}, "off or on"),
        ({"JOIN_CODE": "maple"}, "DUEL2048_PRIVATE=on"),
        ({"PRIVATE": "on", "JOIN_CODE": "7-b"}, "too easy"),
        ({"OIDC_ISSUER": "https://login.example.org"}, "CLIENT_ID is not set"),
        ({"PRIVATE": "on", "JOIN_CODE": "maple # this term's"}, "JOIN_CODE has a comment"),
        (PROVIDER | {"OIDC_CLIENT_SECRET": '"sesame" # until May'}, "SECRET has a comment"),
        (PROVIDER | {"OIDC_ISSUER": "https://login.example.org/authorize?client_id=3"}, "no \\? or #"),
        ({"OIDC_DOMAINS": "example.org"}, "ISSUER is not set"),
        (PROVIDER | {"OIDC_ISSUER": "http://login.example.org"}, "https://"),
        (PROVIDER | {"OIDC_DOMAINS": "*.example.org"}, "OIDC_DOMAINS"),
        (PROVIDER | {"OIDC_DOMAINS": ","}, "OIDC_DOMAINS"),
    ],
)
def test_a_setting_that_cannot_work_stops_the_start(read, variables, cause):
    with pytest.raises(ImproperlyConfigured, match=cause):
        read(**variables)
