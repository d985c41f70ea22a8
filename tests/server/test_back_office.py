"""What crosses to the back office and back."""

import asyncio
import os
import sys
from contextlib import closing
from tempfile import SpooledTemporaryFile
from uuid import uuid4

import pytest

from duel2048.common import request_id
from duel2048.common.database.threads import Watchdog
from duel2048.common.errors import Refused, invalid
from duel2048.common.events import publishing
from duel2048.common.events.kinds import AccessChanged
from duel2048.server.back_office import BackOffice
from duel2048.server.replies import SPOOL_BYTES, Reply

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a server is one process"),
    pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning"),
]
LARGE = os.urandom(3 * SPOOL_BYTES)


def where():
    return os.getpid(), request_id.current.get()


def commit_then_refuse(event):
    publishing._sink([event])
    raise invalid("seq", "Too low.")


def stream():
    spool = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115
    spool.write(LARGE)
    spool.seek(0)
    return Reply(200, [(b"a", b"b")], spool)


@pytest.fixture
def run(published):
    office = BackOffice(Watchdog(), published.extend)
    lane = office.lane("test", 1)
    office.open()
    with closing(office):
        yield lambda *call: asyncio.run(lane.run(*call))


def test_a_job_runs_in_another_process_under_its_requests_id(run):
    token = request_id.current.set("abc")
    pid, seen = run(where)
    request_id.current.reset(token)
    assert (pid != os.getpid(), seen) == (True, "abc")


def test_a_refusal_comes_back_whole_with_the_events_committed_before_it(run, published):
    event = AccessChanged(uuid4())
    with pytest.raises(Refused) as refused:
        run(commit_then_refuse, event)
    assert (refused.value.problem(), published) == (invalid("seq", "Too low.").problem(), [event])
    run(where)
    assert published == [event]


def test_a_bug_comes_back_with_its_traceback(run):
    with pytest.raises(RuntimeError, match=r"(?s)Traceback.*ZeroDivisionError"):
        run(divmod, 1, 0)
    assert run(divmod, 7, 2) == (3, 1)


def test_a_streamed_body_comes_back_whole(run):
    status, headers, body = run(stream)
    with body:
        assert (status, headers, body.read() == LARGE) == (200, [(b"a", b"b")], True)
    assert run(divmod, 7, 2) == (3, 1)
