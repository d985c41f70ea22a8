"""Logs as one JSON object a line."""

import json
import logging
from datetime import UTC, datetime

from duel2048.common import request_id

# Whatever else a record has came from `extra=`.
STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            "pid": record.process,
        }
        if current := request_id.current.get(None):
            line["request_id"] = current
        for name, value in vars(record).items():
            # Plain values only: Django attaches the whole request and Celery a task's arguments.
            if name not in STANDARD_FIELDS and isinstance(value, str | int | float):
                line.setdefault(name, value)
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)
