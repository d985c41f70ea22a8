"""The header of a WebSocket frame (RFC 6455, section 5.2)."""

import struct

FINAL_TEXT = 0x81
PONG = 0x8A
_PING = 0x89
_CLOSE = 0x88
_MASKED = 0x80
_MASK_BYTES = 4
_SHORT, _MEDIUM, _LONG = struct.Struct("!BB").pack, struct.Struct("!BBH").pack, struct.Struct("!BBQ").pack


def text_frame(text: bytes) -> bytes:
    size = len(text)
    if size < 126:
        return _SHORT(FINAL_TEXT, size) + text
    return (_MEDIUM(FINAL_TEXT, 126, size) if size < 65_536 else _LONG(FINAL_TEXT, 127, size)) + text


def ping_frame(payload: bytes) -> bytes:
    return _SHORT(_PING, len(payload)) + payload


def measure(data: bytes, at: int) -> tuple[int, int] | None:
    """Where the payload of the frame at `at` starts, and its size. None until the header is there to read."""
    if len(data) < at + 2:
        return None
    size, start = data[at + 1] & ~_MASKED, at + 2
    if size >= 126:
        start += 2 if size == 126 else 8
        if len(data) < start:
            return None
        size = int.from_bytes(data[at + 2 : start])
    return start + _MASK_BYTES if data[at + 1] & _MASKED else start, size


def is_plain_text(data: bytes, at: int) -> bool:
    """Whether the frame is a whole text message, masked as a client's must be."""
    return data[at] == FINAL_TEXT and data[at + 1] >= _MASKED


def is_one_short_frame(data: bytes) -> bool:
    """Whether `data` is exactly one frame, with a header of two bytes and a mask."""
    return 6 <= len(data) < 6 + 126 and data[1] - _MASKED == len(data) - 6


def is_close(data: bytes, at: int) -> bool:
    return data[at] == _CLOSE
