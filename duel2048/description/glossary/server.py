"""The server's settings, its health and its errors."""

from duel2048.description.glossary.duels import SERVER_TIME

_CHECKS = "The state of `database`, of the `sweep` that ends duels, and of `redis` where the server uses one."

PROBLEM = {
    "status": "The HTTP status that goes with the code.",
    "code": "What went wrong. This is stable: act on it, never on the words.",
    "title": "The code in words.",
    "detail": "What went wrong this time, in words fit to show a person.",
    "errors": "With `invalid`: the messages for each field at fault.",
    "game": "With a refused input: the game as it is stored.",
    "retry_after_ms": "With `rate_limited`, `too_fast`, `not_started` and `unavailable`: how long to wait.",
    "checks": f"Only from `/readyz`. {_CHECKS}",
}

WORDS = {
    "Problem": ("An error, in the shape of RFC 9457.", PROBLEM),
    "Config": (
        "This server's timings, emoji and limits.",
        {
            "duel_seconds": "How long a duel runs.",
            "countdown_seconds": "From both players being ready to the start.",
            "ticket_seconds": "How long a place in the queue lasts unless it is renewed.",
            "rematch_seconds": "How long after the finish a rematch can be offered.",
            "pace": "A duel takes input `seq` once `seq <= pace + pace * seconds since starts_at`. 0 is no rule.",
            "undo_limit": "The most undos in a row.",
            "reactions": "The emoji that a player may send.",
            "limits": "Every size and rate that the server enforces.",
            "rate_limits": "Whether `limits.rates` are enforced.",
            "server_time": SERVER_TIME,
            "server_version": "The release of duel2048 that runs here.",
        },
    ),
    "Limits": (
        "The most of each thing that the server takes.",
        {
            "header_bytes": "Bytes in a request's line and headers.",
            "body_bytes": "Bytes in a request's body.",
            "frame_bytes": "Bytes in a frame from a client.",
            "json_depth": "Levels of nesting in a body or a frame.",
            "actions_per_input": "Actions in one request or frame.",
            "game_inputs": "Inputs in one game. Past it, the game can still be ended.",
            "unfinished_games": "An account's unfinished solo games.",
            "open_invites": "Open invites that an account hosts.",
            "tokens_per_account": "An account's named tokens. It keeps as many logins too, the latest used.",
            "report_reason_chars": "Characters in a report's reason.",
            "sockets_per_account": "An account's open sockets.",
            "sockets_per_address": "Open sockets from one address.",
            "subscriptions_per_socket": "Duels that one socket watches.",
            "unread_bytes_per_socket": "Bytes that a socket may leave unread before it is closed with 4408.",
            "rates": "How often things may be done.",
        },
    ),
    "Rates": (
        "Past one of these, the refusal is `rate_limited`. An address is one of IPv4, or a /64 of IPv6.",
        {
            "sign_ups_per_address": "New guests and registrations.",
            "logins_per_address": "Checks of a password or a reset code.",
            "failed_logins_per_account": "Wrong passwords for one account.",
            "password_resets_per_address": "Requests for a reset mail.",
            "password_resets_per_email": "Reset mails to one email address.",
            "exports_per_account": "Exports of an account's data.",
            "games_per_account": "New solo games.",
            "invites_per_account": "New invites.",
            "reactions_per_account": "Emoji sent.",
            "reports_per_account": "Reports sent.",
            "frames_per_socket": "Frames from one socket. One that keeps on past it is closed with 4429.",
            "requests_per_token": "Requests with one token.",
            "requests_per_address": "Requests and new sockets from one address.",
        },
    ),
    "Rate": ("At most `count` in `seconds`.", {"count": "How many.", "seconds": "In how long."}),
    "Health": ("A sign of life.", {"status": "Always `ok`."}),
    "Readiness": (
        "How well the server can serve.",
        {"status": "While `degraded`, duels go on and their news is slower.", "checks": _CHECKS},
    ),
}
