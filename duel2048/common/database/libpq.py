"""One prepared statement, straight through libpq. A cursor costs more than the few moves of a usual batch."""

import asyncio

from psycopg import errors
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGconn, PGresult


async def prepare(connection: PGconn, name: bytes, statement: bytes) -> None:
    connection.send_prepare(name, statement)
    await _result(connection)


async def ask(connection: PGconn, name: bytes, parameter: bytes) -> bytes:
    """The one value that the statement gives, as text."""
    connection.send_query_prepared(name, [parameter])
    return (await _result(connection)).get_value(0, 0) or b""


async def _result(connection: PGconn) -> PGresult:
    """Reads on until Postgres is ready for more, since only then has it committed."""
    while connection.flush():
        await _ready(connection.socket, or_writable=True)
        connection.consume_input()
    results = []
    while True:
        while connection.is_busy():
            await _ready(connection.socket)
            connection.consume_input()
        if (result := connection.get_result()) is None:
            break
        results.append(result)
    for result in results:
        if result.status not in (ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK):
            raise errors.error_from_result(result)
    return results[0]


async def _ready(socket: int, *, or_writable: bool = False) -> None:
    loop = asyncio.get_running_loop()
    ready = loop.create_future()

    def wake() -> None:
        if not ready.done():
            ready.set_result(None)

    loop.add_reader(socket, wake)
    if or_writable:
        loop.add_writer(socket, wake)
    try:
        await ready
    finally:
        loop.remove_reader(socket)
        if or_writable:
            loop.remove_writer(socket)
