import pytest
from django.core.management import call_command

from accounts import usernames
from accounts.models import User
from duel2048.common.limits import RATES
from tests.support.accounts import PASSWORD, log_in, named_token, new_guest, register
from tests.support.players import Api

pytestmark = pytest.mark.django_db


def refused(username, expect="invalid", caller=None, **fields):
    return (caller or Api()).post("/auth/register", {"username": username, "password": PASSWORD} | fields, expect)


def test_a_guest_plays_at_once():
    guest = new_guest()
    assert guest.get("/me")["guest"]
    assert guest.post("/games")["player"] == guest.id


def test_a_stale_token_does_not_stop_a_new_guest_or_a_login(ada):
    Api("stale").post("/auth/guest", expect=201)
    Api("stale").post("/auth/login", {"username": "ada", "password": PASSWORD})
    refused("bob", "unauthenticated", Api("stale"))


def test_a_guest_costs_three_writes(nobody, django_assert_num_queries):
    with django_assert_num_queries(3 + 2):  # and the test's savepoint
        nobody.post("/auth/guest")


def test_a_guest_name_that_is_taken_is_drawn_again(monkeypatch):
    names = iter(["guest-a", "guest-a", "guest-b"])
    monkeypatch.setattr(usernames, "new_guest_name", lambda: next(names))
    assert [new_guest().user.username for _ in range(2)] == ["guest-a", "guest-b"]


def test_registering_keeps_a_guests_id_games_and_token():
    guest = new_guest()
    game = guest.post("/games")
    assert register("Ada", guest).id == guest.id
    assert [guest.get("/me")[field] for field in ("username", "guest")] == ["Ada", False]
    assert log_in("ada").get("/games")["results"] == [game]


def test_a_refused_registration_leaves_the_guest_as_it_was(ada):
    guest = new_guest()
    before = guest.get("/me")
    refused("ADA", "username_taken", guest)
    refused("bob", "invalid", guest, password="short")
    refused("bob", "forbidden", named_token(guest))
    assert guest.get("/me") == before


def test_a_registered_player_who_registers_again_gets_another_account(ada):
    bot = register("adas-bot", ada, bot=True, email="ada@example.org")
    assert (bot.get("/me")["bot"], ada.get("/me")["username"]) == (True, "ada")


@pytest.mark.parametrize("name", ["", "a", "a" * 31, "a b", "a\nb", "zoë", "\u0430da", "<b>", "a.b", "=1+1", "١٢"])
def test_a_misspelt_name_is_told_which_characters_are_allowed(name):
    assert "A-Z, a-z, 0-9, _ and -" in refused(name)["errors"]["username"][0]


@pytest.mark.parametrize(
    "name",
    [
        "guest",
        "Guest-abcd2345",
        "guest_7",
        "GUEST12",
        "gue5t-x",
        "_guest-x",
        "admin",
        "ADMIN",
        "Adm1n",
        "admln",
        "adrnin",
        "a_d_m_i_n",
        "admin2",
        "adminbob",
        "siteadmin",
        "the_admin_guy",
        "TheAdminGuy",
        "Administrator",
        "m0derator",
        "mod",
        "staff_1",
        "root",
        "Support",
        "duel2048",
        "deleted",
    ],
)
def test_a_name_cannot_pass_for_a_guests_or_an_admins(name):
    assert "could pass for" in refused(name)["errors"]["username"][0]


@pytest.mark.parametrize("name", ["ab", "A" * 30, "badminton", "modest", "root_beer", "2048", "-_-", "my_guest"])
def test_ordinary_names_are_free(name):
    assert register(name).get("/me")["username"] == name


def test_a_name_cannot_imitate_a_moderators(new_player):
    new_player("olivia", is_staff=True)
    refused("0Iivia")
    refused("Olivia", "username_taken")


@pytest.mark.parametrize("password", ["short", "password123", "8675309112358", "lovelace1", "x" * 1025, 1e30, None])
def test_weak_passwords_are_refused(password):
    assert list(refused("lovelace", password=password)["errors"]) == ["password"]
    assert not User.objects.exists()


def test_an_email_cannot_carry_a_header():
    assert list(refused("ada", email="ada@example.org\nBcc: eve@example.org")["errors"]) == ["email"]


def test_sign_ups_are_limited_per_address(spend_all):
    spend_all("sign_ups_per_address", "127.0.0.1")
    Api().post("/auth/guest", expect="rate_limited")
    assert refused("ada", "rate_limited")["retry_after_ms"] <= RATES.sign_ups_per_address.seconds * 1000
    Api(address="127.0.0.2").post("/auth/guest")


@pytest.mark.parametrize("email", [[], ["--email", "admin@example.org"]])
def test_a_superuser_may_be_called_admin(monkeypatch, email):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username", "admin", *email)
    assert log_in("Admin").user.is_superuser
