def readiness(duel):
    return [player["ready"] for player in duel["players"]]


def test_both_see_the_same_tiles_from_the_start(path, ada, bob):
    mine, theirs = ada.get(path)["game"], bob.get(path)["game"]
    assert mine["id"] != theirs["id"]
    assert (mine["board"], mine["commitment"]) == (theirs["board"], theirs["commitment"])
    assert sum(cell > 0 for row in mine["board"] for cell in row) == 2


def test_the_second_ready_starts_the_countdown(path, ada, bob):
    assert ada.post(f"{path}/ready")["status"] == "waiting"
    duel = bob.post(f"{path}/ready")
    assert (duel["status"], duel["version"]) == ("active", 3)
    assert (duel["starts_at"], duel["ends_at"]) == ("2030-01-02T12:00:03.000Z", "2030-01-02T12:03:03.000Z")


def test_repeating_ready_changes_nothing_more(clock, path, ada, bob):
    assert ada.post(f"{path}/ready")["version"] == ada.post(f"{path}/ready")["version"]
    started = bob.post(f"{path}/ready")
    clock.advance(1)
    again = bob.post(f"{path}/ready")
    assert (again["version"], again["ends_at"]) == (started["version"], started["ends_at"])


def test_ready_lapses_after_thirty_seconds(clock, path, ada, bob):
    before = ada.post(f"{path}/ready")
    clock.advance(30)
    assert ada.get(path)["version"] == before["version"] + 1
    duel = bob.post(f"{path}/ready")
    assert (duel["status"], readiness(duel)) == ("waiting", [False, True])


def test_repeating_ready_keeps_it(clock, path, ada, bob):
    for _ in range(3):
        ada.post(f"{path}/ready")
        clock.advance(29)
    assert bob.post(f"{path}/ready")["status"] == "active"


def test_ready_can_be_withdrawn_until_both_are(path, ada, bob):
    ada.post(f"{path}/ready")
    assert readiness(ada.delete(f"{path}/ready")) == [False, False]
    bob.post(f"{path}/ready")
    ada.post(f"{path}/ready")
    assert readiness(ada.delete(f"{path}/ready")) == [True, True]


def test_ready_does_not_lapse_once_the_duel_is_active(clock, path, games, ada):
    clock.advance(60)
    assert readiness(ada.get(path)) == [True, True]
