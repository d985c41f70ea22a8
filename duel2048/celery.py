"""The Celery app. Only the worker publishes tasks, so no request ever waits on the broker."""

import os
from contextlib import suppress
from datetime import datetime

import django
from celery import Celery, Task, beat, signals
from celery.exceptions import OperationalError
from redis.exceptions import RedisError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "duel2048.settings")
django.setup()

from duel2048 import schedule  # noqa: E402
from duel2048.common.database.sessions import drop_dead_connection  # noqa: E402


class Scheduler(beat.Scheduler):
    """In memory: the database knows what is due."""

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early for each task, and spins until it is due."""
        return n


app = Celery("duel2048")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_scheduler = "duel2048.celery:Scheduler"
app.conf.beat_schedule = {
    name: {"task": name, "schedule": seconds, "options": {"expires": 2 * seconds}}
    for name, seconds in {"sweep": schedule.SWEEP_SECONDS, "do_chores": schedule.CHORES_SECONDS}.items()
}


@signals.task_prerun.connect
def _drop_dead_connection(**kwargs: object) -> None:
    drop_dead_connection()


@app.task(name="sweep")
def sweep() -> None:
    schedule.attempt(schedule.sweep, _settle_at)
    schedule.attempt(_time_house_turns)
    schedule.attempt(_time_analysis_turns)


@app.task(name="play_house")
def play_house() -> None:
    schedule.attempt(schedule.play_house)


@app.task(name="settle_overdue")
def settle_overdue() -> None:
    schedule.attempt(schedule.settle_overdue)


@app.task(name="analyse_games")
def analyse_games() -> None:
    schedule.attempt(schedule.analyse_games)


@app.task(name="do_chores")
def do_chores() -> None:
    schedule.attempt(schedule.do_chores)


def _time_house_turns() -> None:
    """Those until the next sweep. With the broker away, a server that finds the house behind catches it up."""
    if schedule.house_is_playing():
        _time_turns(play_house, schedule.HOUSE_SECONDS)


def _time_analysis_turns() -> None:
    if schedule.analysis_is_wanted():
        _time_turns(analyse_games, schedule.ANALYSIS_SECONDS)


def _time_turns(task: "Task[[], None]", every_seconds: float) -> None:
    with suppress(OperationalError, RedisError):
        for turn in range(round(schedule.SWEEP_SECONDS / every_seconds)):
            task.apply_async(countdown=turn * every_seconds, expires=2 * schedule.SWEEP_SECONDS)


def _settle_at(moment: datetime) -> None:
    # With the broker away, the rest of the sweep still matters, and a later one ends these duels.
    with suppress(OperationalError, RedisError):
        settle_overdue.apply_async(eta=moment, expires=moment + schedule.LOOK_AHEAD)
