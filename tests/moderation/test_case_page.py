from uuid import UUID

from accounts import tokens
from duel2048.analysis import working
from duel2048.moderation.admin.gains import climbers, gains_of
from duel2048.moderation.cases import raise_flag
from duel2048.moderation.models import Case
from tests.support.boards import finish_duel, rating_of
from tests.support.players import Api

SLIDES = ["left", "down", "right", "down"] * 5


def play(player, **wanted):
    game = player.post("/games", wanted)
    player.send(game, *SLIDES)
    return player.post(f"/games/{game['id']}/end")


def test_the_page_answers_the_question_at_once(mo, ada, bob, cyd, clock):
    finish_duel(clock, ada, bob)
    earlier, game = play(cyd), play(ada)
    mo.do("warn", ada.id, reason="An earlier matter.")
    games = {"game_id": UUID(game["id"]), "earlier_game_id": UUID(earlier["id"])}
    case = raise_flag(Case.Kind.COPIED, UUID(ada.id), "The same 20 moves.", holding=True, **games)
    assert "It is being worked out" in mo.read(f"case/{case.id}/change/")
    working.work(60)
    page = mo.read(f"case/{case.id}/change/")
    gain = f"+{rating_of(ada) - 1500} rating from 1 duel with 1 opponent"
    wanted = ["The same 20 moves.", 'id="frames"', "deviations</dd>", gain, "An earlier matter.", "/act/release/"]
    assert [words for words in wanted if words not in page] == []
    assert "cyd" in page.partition('id="related"')[2]


def test_an_appeal_shows_the_act_and_offers_to_reverse_it(mo, ada):
    ban = mo.do("ban", ada.id, reason="Nine wins in a row.", message="You cheated.")
    appeal = ada.post(f"/me/notices/{ban.notices.get().id}/appeal", {"text": "I did not."})
    page = mo.read(f"case/{appeal['id']}/change/")
    assert all(words in page for words in ("I did not.", "You cheated.", f"/act/reverse/?targets={ban.id}"))


def test_todays_daily_game_is_shown_once_the_moderator_has_finished_theirs(mo, ada):
    path, own = f"game/{play(ada, daily=True)['id']}/change/", Api(tokens.issue(mo.user)[1])
    assert 'id="frames"' not in mo.read(path)
    game = own.post("/games", {"daily": True})
    assert 'id="frames"' not in mo.read(path)
    own.post(f"/games/{game['id']}/end")
    assert all(part in mo.read(path) for part in ('id="frames"', "analysed once the day is over"))
    assert not working.is_wanted()


def test_gains_and_climbers_say_whom_the_points_came_from(mo, ada, bob, cyd, clock):
    duels = [finish_duel(clock, ada, loser) for loser in (bob, bob, cyd, cyd)]
    mo.do("void", duels[3]["id"])
    met = gains_of(ada.user)["opponents"]
    assert [(each.user, each.wins, each.mean_score) for each in met] == [(bob.user, 2, 100), (cyd.user, 1, 100)]
    assert climbers() == [(ada.user, rating_of(ada) - 1500, 2, bob.user, met[0].rating, None)]
    assert "bob" in mo.get("/admin/climbers/").text
    clock.advance(8 * 86_400)
    assert climbers() == []
