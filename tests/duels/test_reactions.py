import json

import pytest


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("typed", "sent"), [("👍", "👍"), ("❤️", "❤️"), ("❤", "❤️"), ("👍\ufe0f", "👍")])
def test_a_reaction_goes_out_in_its_listed_form(duel, path, ada, published, typed, sent):
    ada.post(f"{path}/reactions", {"emoji": typed}, expect=204)
    assert json.loads(published[-1].frame) == {"type": "reaction", "duel": duel["id"], "player": ada.id, "emoji": sent}


def test_only_listed_emoji_are_taken(path, ada):
    assert "emoji" in ada.post(f"{path}/reactions", {"emoji": "<b>"}, expect="invalid")["errors"]


def test_only_players_react(path, cyd):
    cyd.post(f"{path}/reactions", {"emoji": "👍"}, expect="forbidden")


def test_reactions_close_two_minutes_after_the_end(clock, path, games, ada):
    ada.post(f"{path}/resign")
    clock.advance(119)
    ada.post(f"{path}/reactions", {"emoji": "👍"})
    clock.advance(1)
    ada.post(f"{path}/reactions", {"emoji": "👍"}, expect="duel_closed")
