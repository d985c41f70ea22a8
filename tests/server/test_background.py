import asyncio
from types import SimpleNamespace

from duel2048.common import background
from duel2048.ops import health


async def test_a_task_that_dies_is_logged_started_again_and_reported(monkeypatch, caplog):
    monkeypatch.setattr(background, "RESTART_SECONDS", 0)
    # Long ago by the real clock, so that no other test hears of this death.
    monkeypatch.setattr(background, "time", SimpleNamespace(monotonic=lambda: -1e6))
    starts, running_again = [], asyncio.Event()

    async def relay():
        starts.append(background.failing())
        if len(starts) == 1:
            raise KeyError("a bug")
        running_again.set()
        await asyncio.Future()

    task = asyncio.create_task(background.keep_running("relay", relay))
    await running_again.wait()
    task.cancel()
    assert starts == [[], ["relay"]]
    assert "The relay task died" in caplog.text
    assert "KeyError: 'a bug'" in caplog.text
    monkeypatch.setattr(background, "REPORTED_SECONDS", 0)
    assert background.failing() == []


def test_readyz_names_it(client, clock, monkeypatch):
    monkeypatch.setattr(health.PULSE, "answer", lambda: health.Pulse(clock.now(), clock.now()))
    monkeypatch.setattr(health.REDIS, "answer", lambda: "ok")
    assert client.get("/readyz").json()["status"] == "ok"
    monkeypatch.setattr(background, "failing", lambda: ["relay"])
    reply = client.get("/readyz").json()
    assert (reply["status"], reply["checks"]["relay"]) == ("degraded", "down")
