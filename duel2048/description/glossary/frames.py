"""The socket's frames. The first sentence about each is its summary."""

SERVER_TIME = "The server's clock when it wrote this. Compare it with yours to show a duel's clock rightly."

_ASKS = {"ref": "Any JSON value of your choice. The reply has the same `ref`."}
_ANSWERS = {"ref": "The `ref` of the frame that this answers, if it had one."}
_DUEL = {"duel": "The duel's id."}

WORDS = {
    "AuthFrame": (
        "Say who you are. It must be the first frame, within 5 seconds, unless the handshake had an `Authorization` "
        "header. A refusal is told by the close code alone.",
        _ASKS | {"token": "An account's token, or null to spectate only."},
    ),
    "InputFrame": (
        "Play actions in a game, solo or duel. You need not wait for one reply before sending the next frame. "
        "Actions that repeat what is stored at their numbers are skipped, so after a reconnect send again all that "
        "was not answered.",
        _ASKS
        | {
            "game": "The id of one of your games.",
            "seq": "The first action's number: the game's `seq`, plus those in flight, plus 1.",
            "actions": "Applied in order, up to the first refusal.",
        },
    ),
    "ReactFrame": (
        "Send an emoji to the opponent and spectators. Players only, until two minutes after the end.",
        _ASKS | _DUEL | {"emoji": "One of the `reactions` in the server's config."},
    ),
    "SubscribeFrame": (
        "Watch a duel. Its `duel`, `progress` and `reaction` frames follow. Your own duels need no subscription.",
        _ASKS | _DUEL,
    ),
    "UnsubscribeFrame": ("Stop watching a duel. A player goes on hearing of their own.", _ASKS | _DUEL),
    "PingFrame": ("Ask for the server's time. Use it to measure lag and your clock's skew.", _ASKS),
    "HelloFrame": (
        "The first frame on every accepted socket. It has all that you need to carry on after a reconnect.",
        _ANSWERS
        | {
            "user": "Who you are, or null for a spectator with no token.",
            "server_time": SERVER_TIME,
            "duel": "Your unfinished duel, or null.",
            "last_duel": "Your latest duel that has ended, or null.",
        },
    ),
    "GameFrame": ("The answer to `input`. It is sent once the inputs are committed.", _ANSWERS),
    "OkFrame": ("The answer to a frame that gives nothing back.", _ANSWERS),
    "PongFrame": ("The answer to `ping`.", _ANSWERS | {"server_time": SERVER_TIME}),
    "ErrorFrame": ("A frame was refused. The socket stays open.", _ANSWERS),
    "DuelFrame": ("", _ANSWERS),
    "GameChangedFrame": (
        "One of your games changed, by anything but this socket's input. Another device moved, or its duel ended.",
        {"game": "The whole game."},
    ),
}
