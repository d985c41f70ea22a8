from duel2048 import schedule


def test_a_chore_runs_once_in_its_period_and_a_failure_stops_no_other(db, clock, monkeypatch):
    runs = []
    chores = {"broken": schedule.Chore(lambda: 1 / 0, 60), "counted": schedule.Chore(lambda: runs.append(1), 60)}
    monkeypatch.setattr(schedule, "CHORES", chores)
    counts = []
    for seconds in (0, 59, 1, 1):
        clock.advance(seconds)
        schedule.do_chores()
        counts.append(len(runs))
    assert counts == [1, 1, 2, 2]


def test_every_chore_runs_on_an_empty_database(db, caplog):
    schedule.do_chores()
    assert [record.getMessage() for record in caplog.records if record.levelname != "INFO"] == []
