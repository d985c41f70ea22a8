import json
import logging

import pytest

from duel2048.ops.logs import JsonFormatter


@pytest.fixture
def logged(caplog):
    caplog.handler.setFormatter(JsonFormatter())
    return lambda: json.loads(caplog.text)


def test_a_users_text_cannot_start_a_line_of_its_own():
    text = 'a"\n{"level": "error"}\u2028\ud800'
    (line,) = JsonFormatter().format(logging.makeLogRecord({"msg": "%s", "args": (text,)})).splitlines()
    assert json.loads(line)["message"] == text


def test_plain_extras_become_fields_and_objects_do_not(logged):
    logging.getLogger("duel2048").warning("", extra={"status": 200, "level": "x", "request": object()})
    line = logged()
    assert (line["status"], line["level"]) == (200, "warning")
    assert "request" not in line


def test_an_exception_keeps_its_traceback(logged):
    try:
        raise ValueError("no such tile")
    except ValueError:
        logging.getLogger("duel2048").exception("Failed")
    assert logged()["exception"].endswith("ValueError: no such tile")
