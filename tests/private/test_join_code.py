import pytest

from accounts.models import User
from duel2048.common.limits import RATES
from tests.support.accounts import PASSWORD, log_in, register, signed_in
from tests.support.players import Api

CODE = "Maple-tree"
WAYS_IN = [("/auth/guest", {}), ("/auth/register", {"username": "dee", "password": PASSWORD})]


@pytest.fixture(autouse=True)
def _private(db, settings):
    settings.PRIVATE, settings.JOIN_CODE = True, CODE


@pytest.mark.parametrize(("route", "body"), WAYS_IN)
def test_a_newcomer_needs_the_code(nobody, route, body):
    before = User.objects.count()
    for wrong in ({}, {"join_code": None}, {"join_code": ""}, {"join_code": "-"}, {"join_code": "maple"}):
        nobody.post(route, body | wrong, "forbidden")
    assert User.objects.count() == before
    assert signed_in(nobody.post(route, body | {"join_code": CODE}, 201)).get("/arenas")["results"] == []


@pytest.mark.parametrize(
    "typed", ["maple tree ", "MAPLETREE", "Maple\N{EN DASH}tree", "\uff4daple-tree", "Maple tree. "]
)
def test_the_code_as_a_phone_types_it(nobody, typed):
    nobody.post("/auth/guest", {"join_code": typed}, 201)


def test_a_phone_curls_the_codes_apostrophe(nobody, settings):
    settings.JOIN_CODE = "let's play"
    nobody.post("/auth/guest", {"join_code": "Let\N{RIGHT SINGLE QUOTATION MARK}s play"}, 201)


@pytest.mark.parametrize(("route", "body"), WAYS_IN)
def test_with_no_code_set_nobody_joins_and_members_still_log_in(nobody, settings, route, body):
    register("ada", join_code=CODE)
    settings.JOIN_CODE = ""
    for code in ("", "-", CODE):
        nobody.post(route, body | {"join_code": code}, "forbidden")
    log_in("ada")


def test_a_public_server_ignores_a_code(nobody, settings):
    settings.PRIVATE = False
    nobody.post("/auth/guest", {"join_code": "of another server"}, 201)


def test_a_stranger_does_not_learn_which_names_are_taken(nobody):
    register("ada", join_code=CODE)
    taken, free = (
        nobody.post("/auth/register", {"username": name, "password": PASSWORD}, 403) for name in ("ada", "bob")
    )
    assert taken == free


def test_only_wrong_codes_are_counted_and_only_against_their_address(nobody, clock):
    rate = RATES.wrong_join_codes_per_address
    for guess in range(rate.count):
        nobody.post("/auth/guest", {"join_code": CODE}, 201)
        route, body = WAYS_IN[guess % 2]
        nobody.post(route, body | {"join_code": str(guess)}, "forbidden")
    nobody.post("/auth/guest", {"join_code": CODE}, "rate_limited")
    Api(address="192.0.2.7").post("/auth/guest", {"join_code": CODE}, 201)
    clock.advance(rate.seconds)
    nobody.post("/auth/guest", {"join_code": CODE}, 201)


def test_config_says_how_to_get_in_and_keeps_the_code(nobody):
    config = nobody.get("/config")
    assert (config["private"], config["join_code"], config["oidc"]) == (True, True, False)
    assert CODE not in str(config) + nobody.client.get("/").text
