"""What a log line holds, and logs as one JSON object a line."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime

REQUEST_ID: ContextVar[str | None] = ContextVar("request_id", default=None)

# Whatever else a record has came from `extra=`.
STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


class ShortRefusals(logging.Filter):
    """Drops the traceback of a request that Django refuses, such as one with too many fields. Anyone can send one."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            record.exc_info = None
        return True


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            "pid": record.process,
        }
        if current := REQUEST_ID.get():
            line["request_id"] = current
        for name, value in vars(record).items():
            # Plain values only: Django attaches the whole request and Celery a task's arguments.
            if name not in STANDARD_FIELDS and isinstance(value, str | int | float):
                line.setdefault(name, value)
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)
