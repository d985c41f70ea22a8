import pytest
from django.db import connection

from accounts.models import User
from duel2048.moderation.acts.doing import reverse
from duel2048.moderation.acts.log import NotDone
from duel2048.moderation.acts.players import rename
from tests.support.accounts import PASSWORD, log_in, new_guest, register
from tests.support.bans import warrant
from tests.support.players import Api

pytestmark = pytest.mark.django_db
ALIKE = [("Milla", "MiIla"), ("Milla", "mi11a"), ("Milla", "M1lla"), ("Ian", "lan"), ("bob", "B0B"), ("R0b", "ROb")]


@pytest.mark.parametrize("pair", ALIKE + [pair[::-1] for pair in ALIKE], ids=" ".join)
def test_a_name_that_reads_like_another_is_taken(pair):
    register(pair[0])
    for caller in (Api(), new_guest()):
        caller.post("/auth/register", {"username": pair[1], "password": PASSWORD}, "username_taken")


@pytest.mark.parametrize("pair", [("tail", "tall"), ("Milla", "Mila"), ("ada1", "ada0"), ("a_b", "a-b")], ids=" ".join)
def test_names_that_a_reader_can_tell_apart_are_free(pair):
    assert [register(name).user.username for name in pair] == list(pair)


def test_names_already_registered_stay():
    first, second = register("Milla"), register("other")
    User.objects.filter(id=second.id).update(username="MiIla")
    assert [log_in(name).id for name in ("Milla", "MiIla")] == [first.id, second.id]
    reverse(warrant(), rename(warrant(), second.user.id, "renamed"))
    assert second.get("/me")["username"] == "MiIla"


def test_a_moderator_cannot_give_a_name_that_reads_like_another_players():
    milla, bob = register("Milla"), register("bob")
    with pytest.raises(NotDone, match="reads like"):
        rename(warrant(), bob.user.id, "MiIla")
    rename(warrant(), milla.user.id, "MiIla")


def test_the_search_can_use_an_index():
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "users_by_outline" in User.objects.with_outline_of("Milla").explain()
