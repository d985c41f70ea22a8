"""What runs inside the back office: a thread for each pipe, which does the jobs that come down it."""

import contextlib
import os
import signal
import threading
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

from duel2048.common import request_id
from duel2048.common.database.threads import call_with_database
from duel2048.common.errors import Refused
from duel2048.common.events import publishing
from duel2048.common.events.kinds import Event
from duel2048.server.replies import PIECE_BYTES, Reply

# When cores are short, moves go first.
NICENESS = 5

_desk = threading.local()


@dataclass
class Answer:
    value: Any = None
    error: Exception | None = None
    events: list[Event] = field(default_factory=list)  # of what it committed, even if it then failed
    body_follows: bool = False  # the value is a `Reply`, and its body comes in pieces, up to an empty one


def work(lifeline: Connection, pipes: Sequence[Connection], servers_ends: Sequence[Connection]) -> None:
    """Returns when the server closes the lifeline, or dies."""
    for pipe in servers_ends:
        pipe.close()
    # Ctrl-C reaches both processes, and the server still has requests to answer.
    signal.set_wakeup_fd(-1)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    with contextlib.suppress(OSError):
        os.nice(NICENESS)
    publishing.route_to(lambda events: _desk.events.extend(events))
    for pipe in pipes:
        threading.Thread(target=_clerk, args=[pipe], name="clerk", daemon=True).start()
    lifeline.poll(None)


def _clerk(pipe: Connection) -> None:
    with pipe, contextlib.suppress(EOFError, OSError):
        while True:
            _do_job(pipe)


def _do_job(pipe: Connection) -> None:
    this_id, job = pipe.recv()
    request_id.current.set(this_id)
    answer = Answer()
    _desk.events = answer.events
    try:
        answer.value = call_with_database(job)
    except Refused as refusal:
        answer.error = refusal
    except Exception:  # as text, since a traceback cannot be pickled
        answer.error = RuntimeError(f"In the back office:\n{traceback.format_exc()}")
    reply = answer.value
    if not isinstance(reply, Reply) or isinstance(reply.body, bytes):
        pipe.send(answer)
        return
    answer.value, answer.body_follows = reply._replace(body=b""), True
    pipe.send(answer)
    with reply.body as spool:
        while piece := spool.read(PIECE_BYTES):
            pipe.send_bytes(piece)
    pipe.send_bytes(b"")
