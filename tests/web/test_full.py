import re

from playwright.sync_api import expect

from tests.support.fullness import full
from tests.web.accounts import Account

WAITING = "The server is very busy, and duels under way come first. Stay here"


def test_the_queue_says_why_it_waits_and_goes_on_by_itself(visitor, make_embedded):
    server = make_embedded()
    ada, bob = (visitor(server.url, account=Account.guest(server.url)) for _ in range(2))
    ada.open("/queue").sees("Finding an opponent")
    with full(server):
        bob.open("/queue").sees(WAITING)
        ada.sees(WAITING)
    for player in ada, bob:
        expect(player.page).to_have_url(re.compile("/d/"))
