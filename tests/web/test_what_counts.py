"""The result screen says why a duel did not count."""

from tests.web.accounts import Account, new_name
from tools.stack import wait_for


def test_leaving_as_the_duel_starts_changes_no_rating_and_the_screen_says_so(visitor, embedded):
    me, rival = (Account.registered(embedded.url, new_name(stem)) for stem in ("ada", "bob"))
    duel = wait_for(lambda: [player.call("PUT", "/queue") for player in (me, rival)][-1].get("duel"), "a match")
    for player in me, rival:
        player.post(f"/duels/{duel['id']}/ready")
    rival.post(f"/duels/{duel['id']}/resign")

    ada = visitor(embedded.url, account=me).open(f"/d/{duel['id']}")
    ada.sees(f"{rival.name} resigned. Neither player made 10 moves, so no rating changes.")
    ada.sees("Not played")
    ada.go(f"/u/{me.name}")
    ada.sees("too few moves")
