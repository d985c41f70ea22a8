from tests.support.accounts import PASSWORD, register
from tests.support.arenas import create, standings


def test_a_nickname_is_changed_told_reversed_and_forgotten(mo, ada):
    arena, dee = create(ada), register("dee")
    dee.put("/queue", {"arena": arena["id"], "nickname": "Rude word"})
    assert f"arena={arena['id']}" in mo.read(f"arena/{arena['id']}/change/")
    assert arena["id"] in mo.get(f"/admin/act/rename_nickname/?targets={dee.id}&arena={arena['id']}").text
    assert "has not entered" in mo.refused("rename_nickname", ada.id, arena=arena["id"], name="Ada")
    act = mo.do("rename_nickname", dee.id, arena=arena["id"], name="Table 4")
    assert standings(ada, arena)[0]["nickname"] == "Table 4"
    assert "Table 4" in dee.get("/me/notices")["results"][0]["message"]
    mo.do("reverse", act.id)
    assert standings(ada, arena)[0]["nickname"] == "Rude word"
    assert "Rude word" in mo.read("act/")
    dee.delete("/me", {"password": PASSWORD})
    assert "Rude word" not in mo.read("act/")


def test_a_change_in_one_arena_leaves_that_in_another_open_to_appeal_and_reversal(mo, ada):
    arenas, dee, acts = [create(ada), create(ada)], register("dee"), []
    for arena in arenas:
        dee.put("/queue", {"arena": arena["id"], "nickname": "Rude word"})
        acts.append(mo.do("rename_nickname", dee.id, arena=arena["id"], name="Table 4"))
    assert [notice["appealable"] for notice in dee.get("/me/notices")["results"]] == [True, True]
    mo.do("reverse", acts[0].id)
    assert [standings(ada, arena)[0]["nickname"] for arena in arenas] == ["Rude word", "Table 4"]
