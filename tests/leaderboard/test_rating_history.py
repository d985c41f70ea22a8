from uuid import UUID

from duel2048.moderation.acts.results import set_voided
from tests.support.bans import warrant
from tests.support.boards import finish_duel, rating_of


def history(reader, name):
    link, points = f"/users/{name}/ratings?limit=2", []
    while link:
        page = reader.get(link)
        link, points = page["next"], points + page["results"]
    return [(point["duel"], point["rating"]) for point in points]


def test_each_rated_duel_is_a_point_and_a_void_one_is_taken_out(ada, bob, clock, nobody):
    assert history(nobody, "ada") == []
    seen = []
    for scores in [(8, 4), (4, 8), (8, 4), (4, 4), (8, 4)]:
        seen.insert(0, (finish_duel(clock, ada, bob, scores)["id"], rating_of(ada)))
    finish_duel(clock, ada, bob, invited=True)
    assert history(nobody, "Ada") == seen

    set_voided(warrant(), UUID(seen[2][0]), voided=True)
    after = history(nobody, "ada")
    assert [duel for duel, _ in after] == [duel for duel, _ in seen[:2] + seen[3:]]
    assert (after[0][1], after[2:]) == (rating_of(ada), seen[3:])
    nobody.get("/users/nobody/ratings", "not_found")
