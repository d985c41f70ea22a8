import asyncio
import json
import time
from contextlib import suppress


async def invite_duel(host, guest):
    return await guest.accept_invite((await host.create_invite()).code)


async def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        await asyncio.sleep(0.01)


class FlakyNetwork:
    """A TCP relay to a real server that can lose what a test chooses.

    `cut(data, to_server)` sees each chunk, with WebSocket frames unmasked, before it is passed on. If it
    returns true, the chunk is lost and both ends are disconnected.
    """

    def __init__(self, port):
        self.cut = lambda data, to_server: False
        self.cuts = 0
        self.down = False
        self._port = port
        self._writers = set()
        self._silent = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.disconnect()

    def disconnect(self):
        for writer in self._writers:
            writer.transport.abort()

    def go_silent(self):
        """The connections that are open stay open, and carry nothing more."""
        self._silent |= self._writers

    async def _relay(self, from_client, to_client):
        if self.down:
            return to_client.transport.abort()
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        ends = {to_client, to_server}
        self._writers |= ends

        async def pump(reader, writer):
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    if self.cut(_unmasked(data), writer is to_server):
                        self.cuts += 1
                        break
                    if writer not in self._silent:
                        writer.write(data)
            for end in ends:
                end.close()

        await asyncio.gather(pump(from_client, to_server), pump(from_server, to_client))
        self._writers -= ends
        return None


def _unmasked(data):
    if data[0] != 0x81 or len(data) < 8 or not data[1] & 0x80:
        return data
    start = 4 if data[1] & 0x7F == 126 else 2
    mask = data[start : start + 4]
    return bytes(byte ^ mask[index % 4] for index, byte in enumerate(data[start + 4 :]))


class ScriptedServer:
    """Answers each HTTP request with the next of `replies`: (status, headers, body), or None to hang up."""

    def __init__(self, *replies):
        self.replies = list(replies)
        self.requests = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._answer, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _answer(self, reader, writer):
        self.requests.append((await reader.read(65536)).decode().partition(" HTTP/")[0])
        if reply := self.replies.pop(0):
            status, headers, body = reply
            body = body if isinstance(body, str) else json.dumps(body)
            head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
            writer.write(f"HTTP/1.1 {status} \r\nConnection: close\r\n{head}\r\n{body}".encode())
            writer.write_eof()
            await reader.read()
        writer.close()
