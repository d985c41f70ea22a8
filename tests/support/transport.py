"""For feeding a server's protocol by hand."""

import asyncio


class Transport(asyncio.Transport):
    """Keeps what is written to it, like the connection of a client that never reads."""

    def __init__(self):
        super().__init__()
        self.written, self.closed, self.protocol = bytearray(), False, None

    def write(self, data):
        self.written += data

    def get_write_buffer_size(self):
        return len(self.written)

    def get_protocol(self):
        return self.protocol

    def is_closing(self):
        return self.closed

    def close(self):
        self.closed = True

    def pause_reading(self):
        pass

    write_eof = resume_reading = pause_reading
    abort = close


async def settle():
    """Let the tasks that are ready run."""
    for _ in range(5):
        await asyncio.sleep(0)
