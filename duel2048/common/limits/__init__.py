"""Every size and rate that the server enforces. `GET /config` shows both tables as they stand here."""

from msgspec import Struct


class Rate(Struct, frozen=True):
    """At most `count` in `seconds`."""

    count: int
    seconds: int


class Rates(Struct, frozen=True):
    # A school behind one address: several classes an hour, each signing up and mistyping passwords at once.
    sign_ups_per_address: Rate = Rate(600, 3600)
    logins_per_address: Rate = Rate(300, 600)
    failed_logins_per_account: Rate = Rate(10, 600)
    password_resets_per_address: Rate = Rate(60, 3600)
    password_resets_per_email: Rate = Rate(3, 3600)
    exports_per_account: Rate = Rate(10, 3600)
    games_per_account: Rate = Rate(600, 3600)
    invites_per_account: Rate = Rate(120, 3600)
    reactions_per_account: Rate = Rate(20, 10)
    reports_per_account: Rate = Rate(20, 3600)
    # These three guard one process's own time, so each process counts for itself.
    frames_per_socket: Rate = Rate(300, 3)
    requests_per_token: Rate = Rate(300, 5)
    requests_per_address: Rate = Rate(5000, 5)


class Limits(Struct, frozen=True):
    header_bytes: int = 32_768
    body_bytes: int = 65_536
    frame_bytes: int = 65_536
    json_depth: int = 16
    actions_per_input: int = 256
    # With no undo, a game cannot last past about 131,000 moves.
    game_inputs: int = 300_000
    unfinished_games: int = 20
    open_invites: int = 50
    tokens_per_account: int = 50
    report_reason_chars: int = 2000
    sockets_per_account: int = 10
    sockets_per_address: int = 500
    subscriptions_per_socket: int = 50
    unread_bytes_per_socket: int = 1_048_576
    rates: Rates = Rates()


LIMITS = Limits()
RATES = LIMITS.rates
