import logging

from django.conf import settings

logger = logging.getLogger(__name__)


def announce(line: str) -> None:
    """Say that a command has started: plainly to a person, or as a log line where a program reads the output."""
    if settings.LOG_FORMAT == "json":
        logger.info(line)
    else:
        print(line, flush=True)
