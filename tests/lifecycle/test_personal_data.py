"""Each column that names a user is decided, and adoption does as was decided."""

from uuid import UUID

import pytest
from django.apps import apps
from django.db.models import UUIDField

from accounts.models import User
from accounts.personal import Fate
from duel2048.arenas.models import Standing
from duel2048.lifecycle.personal import APPS
from duel2048.moderation.acts.results import set_hidden, set_voided
from tests.support.accounts import PASSWORD, named_token, new_guest, register
from tests.support.arenas import create, join, play, standings
from tests.support.bans import warrant
from tests.support.boards import finish_solo

pytestmark = pytest.mark.django_db


def fates():
    return {model._meta.get_field(name): fate for app in APPS for (model, name), fate in app.columns.items()}


def columns():
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    return [field for model in models for field in model._meta.local_fields]


def is_user(model):
    return model is not None and issubclass(model, User)


def naming(user_id):
    """With or without a foreign key."""
    ids = [field for field in columns() if is_user(field.related_model) or isinstance(field, UUIDField)]
    found = {field for field in ids if field.model._base_manager.filter(**{field.attname: user_id}).exists()}
    return found - {User._meta.pk}


@pytest.fixture
def host(clock):
    return register("hal")


@pytest.fixture
def arena(clock, host):
    return create(host)


@pytest.fixture
def guest(arena):
    guest = new_guest()
    guest.put("/queue", {"arena": arena["id"], "nickname": "Dee"})
    return guest


def adopt(account, guest):
    account.post("/me/adopt", {"guest_token": guest.token})


def rows(reader, arena):
    return [(row["user"]["id"], row["nickname"], row["points"]) for row in standings(reader, arena)]


def test_every_relation_to_a_user_is_decided():
    undecided = {str(field) for field in columns() if is_user(field.related_model) and field not in fates()}
    assert not undecided, "Give each a fate in its app's personal.py."


def test_an_adopted_guest_is_named_only_where_that_was_decided(clock, arena, guest, ada, bob, cyd):
    duel = play(clock, arena, guest, bob)
    games = [finish_solo(guest, 100, size) for size in (4, 4, 5)]
    set_hidden(warrant(), UUID(games[0]["id"]), hidden=True)
    guest.post("/games", {"daily": True}), guest.post("/invites"), bob.post("/invites", {"to": guest.user.username})
    guest.put("/me/following/bob"), bob.put(f"/me/following/{guest.user}"), named_token(guest)
    guest.put("/me/blocks/cyd"), cyd.put(f"/me/blocks/{guest.user}")
    guest.patch("/me/preferences", {"challenges": "nobody"})
    guest.post("/reports", {"user": bob.id, "reason": "Rude."})
    bob.post("/reports", {"user": guest.id, "reason": "Ruder."})
    join(arena, guest)
    before = naming(guest.id)
    assert {str(field) for field in before if fates().get(field) in (None, Fate.NEVER)} == set()

    adopt(ada, guest)
    assert {fates().get(field) for field in naming(guest.id)} <= {Fate.STAYS, Fate.MOVES_UNLESS_IN_A_DUEL}
    assert {field for field in before if fates()[field] == Fate.STAYS} <= naming(guest.id)
    assert {field for field in before if fates()[field] == Fate.MOVES} <= naming(ada.id)
    assert bob.get(f"/duels/{duel['id']}")["winner"] == guest.id


def test_an_arenas_row_becomes_the_accounts_with_its_name_and_its_wins(clock, arena, guest, ada, bob):
    play(clock, arena, guest, bob)
    (duel,) = bob.get("/duels")["results"]
    adopt(ada, guest)
    assert rows(ada, arena) == [(ada.id, "Dee", 2), (bob.id, None, 0)]
    for voided in (True, False):
        set_voided(warrant(), UUID(duel["id"]), voided=voided)
    assert rows(ada, arena) == [(ada.id, "Dee", 2), (bob.id, None, 0)]


def test_an_account_keeps_its_own_row_and_its_deletion_takes_the_guests_name_too(clock, arena, host, guest, bob):
    play(clock, arena, guest, bob)
    ada = register("ada")
    join(arena, ada)
    adopt(ada, guest)
    assert rows(host, arena) == [(guest.id, "Dee", 2), (bob.id, None, 0), (ada.id, None, 0)]
    ada.delete("/me", {"password": PASSWORD})
    assert rows(host, arena) == [(guest.id, None, 2), (bob.id, None, 0)]
    assert not Standing.objects.exclude(nickname="", nickname_given="").exists()


def test_a_removed_guest_stays_removed(arena, host, guest, ada):
    host.delete(f"/arenas/{arena['id']}/players/{guest.user}")
    adopt(ada, guest)
    ada.put("/queue", {"arena": arena["id"]}, "forbidden")


def test_a_bot_gains_no_row_among_people(clock, arena, host, guest, ada, bob):
    play(clock, arena, guest, bob)
    User.objects.filter(id=ada.id).update(bot=True)
    adopt(ada, guest)
    assert rows(host, arena) == [(guest.id, "Dee", 2), (bob.id, None, 0)]
