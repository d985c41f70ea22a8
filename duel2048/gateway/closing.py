"""How a socket ends."""

from enum import IntEnum


class Close(IntEnum):
    PROTOCOL_ERROR = 1002
    NOT_UTF8 = 1007
    WRONG_PATH = 1008
    TOO_LARGE = 1009
    SERVER_ERROR = 1011
    RESTART = 1012
    TRY_AGAIN_LATER = 1013
    NO_AUTH = 4400
    BAD_TOKEN = 4401
    NOT_READING = 4408
    FLOODING = 4429


MEANINGS = {
    Close.PROTOCOL_ERROR: "The client broke the WebSocket protocol.",
    Close.NOT_UTF8: "A text frame was not valid UTF-8.",
    Close.WRONG_PATH: "The socket was opened at another path than `/ws/v1`.",
    Close.TOO_LARGE: "A frame was over `limits.frame_bytes`.",
    Close.SERVER_ERROR: "A fault in the server.",
    Close.RESTART: "The server is restarting. Duels go on, so reconnect at once.",
    Close.TRY_AGAIN_LATER: "The token could not be checked, as the database cannot be reached.",
    Close.NO_AUTH: "The first frame was not `auth`, or did not come within 5 seconds.",
    Close.BAD_TOKEN: "The token is unknown or revoked, or its account is banned. Do not reconnect with it.",
    Close.NOT_READING: "The client left too much unread, or did not answer a WebSocket ping in 20 seconds.",
    Close.FLOODING: "Too many frames, or too many sockets for the account or the address.",
}
