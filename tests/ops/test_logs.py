import json
import logging

import pytest

from duel2048.ops.logs import JsonFormatter


@pytest.fixture
def logged(caplog):
    caplog.handler.setFormatter(JsonFormatter())
    return lambda: json.loads(caplog.text)


def test_a_users_text_cannot_start_a_line_of_its_own(logged, caplog):
    text = 'a"\n{"level": "error"}\u2028\ud800'
    logging.getLogger("duel2048").warning("%s", text)
    assert logged()["message"] == text
    assert len(caplog.text.splitlines()) == 1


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
