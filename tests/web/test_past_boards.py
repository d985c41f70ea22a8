"""The way back through the boards, on a server whose day is not the device's."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.web.accounts import Account


def test_a_reader_steps_back_through_days_and_months_in_the_hosts_zone(visitor, make_embedded):
    # A zone in which it is another date than in UTC, and at least half an hour from midnight.
    now = datetime.now(UTC)
    zone = "Etc/GMT+12" if now.hour < 11 else "Etc/GMT-14"
    today = now.astimezone(ZoneInfo(zone)).date()
    server = make_embedded(env={"DUEL2048_TIME_ZONE": zone})
    me = Account.guest(server.url)
    game = me.play(me.post("/games"), ["left", "down", "right", "up"] * 3 + ["undo"])
    me.post(f"/games/{game['id']}/end")

    ada = visitor(server.url, account=me).open("/leaderboards")
    expect(ada.page.get_by_role("radio", name="No undo")).to_be_checked()
    expect(ada.button("Earlier")).to_be_hidden()
    for name in "Score", "Day":
        ada.page.get_by_role("radio", name=name, exact=True).check()
    heading, mine = ada.page.locator(".period-steps h2"), ada.page.locator("li.mine")
    expect(heading).to_have_text(f"{today:%b} {today.day}, {today.year}")
    expect(mine).to_contain_text("1 undo")
    expect(ada.button("Later")).to_be_disabled()
    assert ada.axe_findings() == []

    ada.page.get_by_role("radio", name="Month").check()
    ada.button("Earlier").click()
    ada.page.reload()
    expect(heading).to_have_text(f"{today.replace(day=1) - timedelta(1):%B %Y}")
    ada.sees("Nobody was on this board.")
    ada.button("Later").click()
    expect(mine).to_be_visible()

    ada.go("/daily").sees(f"Daily game, {today:%b} {today.day}")
    hours_left = 23 - datetime.now(ZoneInfo(zone)).hour
    left = ada.page.locator(".stat", has_text="Next game").locator("dd")
    expect(left).not_to_be_empty()
    *hours, _, _ = left.inner_text().split(":")
    assert abs(int(hours[0] if hours else 0) - hours_left) <= 1
