"""Celery's beat, inside the worker. The one that `--beat` starts stays dead once it dies."""

import logging
import signal
from typing import Any

from celery import bootsteps, platforms, signals
from celery.beat import EmbeddedService

CHECK_EVERY_SECONDS = 1

logger = logging.getLogger(__name__)


class SupervisedBeat(bootsteps.StartStopStep):
    requires = ("celery.worker.components:Timer",)

    def start(self, parent: Any) -> None:
        self._begin(parent.app)
        self._checks = parent.timer.call_repeatedly(CHECK_EVERY_SECONDS, self._revive, (parent.app,))

    def stop(self, parent: Any) -> None:
        if self.obj:
            self._checks.cancel()
            self.obj.stop()

    def _begin(self, app: Any) -> None:
        self.obj = EmbeddedService(app)
        self.obj.start()
        logger.info("The beat is process %d.", self.obj.pid)

    def _revive(self, app: Any) -> None:
        if not self.obj.is_alive():
            logger.error("The beat stopped (exit code %s), and is being started again.", self.obj.exitcode)
            self._begin(app)


@signals.beat_embedded_init.connect
def _end_with_the_worker(**kwargs: object) -> None:
    """Or the beat of a killed worker would fill the queue for good."""
    platforms.set_pdeathsig(signal.SIGKILL.name)  # type: ignore[attr-defined]
