"""Every size and rate that the server enforces. `GET /config` shows both tables as they stand here."""

from typing import Annotated

from msgspec import Struct

from duel2048.common.about import about


class Rate(Struct, frozen=True):
    """At most `count` in `seconds`."""

    count: Annotated[int, about("How many.")]
    seconds: Annotated[int, about("In how long.")]


class Rates(Struct, frozen=True):
    """Past one of these, the refusal is `rate_limited`. An address is one of IPv4, or a /64 of IPv6."""

    # A school behind one address: several classes an hour, each signing up and mistyping passwords at once.
    sign_ups_per_address: Annotated[Rate, about("New guests and registrations.")] = Rate(600, 3600)
    logins_per_address: Annotated[Rate, about("Checks of a password, a reset code or a provider's answer.")] = Rate(
        300, 600
    )
    wrong_join_codes_per_address: Annotated[Rate, about("Wrong join codes for a private server.")] = Rate(60, 600)
    failed_logins_per_account_and_address: Annotated[
        Rate, about("Wrong passwords for one account from one address.")
    ] = Rate(10, 600)
    failed_logins_per_account: Annotated[Rate, about("Wrong passwords for one account from anywhere.")] = Rate(100, 600)
    password_resets_per_address: Annotated[Rate, about("Requests for a reset mail.")] = Rate(60, 3600)
    password_resets_per_email: Annotated[Rate, about("Reset mails to one email address.")] = Rate(3, 3600)
    exports_per_account: Annotated[Rate, about("Exports of an account's data.")] = Rate(10, 3600)
    adoptions_per_account: Annotated[Rate, about("Requests to adopt a guest, previews included.")] = Rate(300, 3600)
    grants_per_account: Annotated[Rate, about("Times that a player lets an app in.")] = Rate(120, 3600)
    games_per_account: Annotated[Rate, about("New solo games.")] = Rate(600, 3600)
    invites_per_account: Annotated[Rate, about("New invites.")] = Rate(120, 3600)
    house_duels_per_account: Annotated[Rate, about("New duels against the house or a ghost.")] = Rate(600, 3600)
    arenas_per_account: Annotated[Rate, about("New arenas.")] = Rate(30, 3600)
    wrong_arena_codes_per_address: Annotated[Rate, about("Codes that are no arena's.")] = Rate(300, 600)
    reactions_per_account: Annotated[Rate, about("Emoji sent.")] = Rate(20, 10)
    reports_per_account: Annotated[Rate, about("Reports sent.")] = Rate(20, 3600)
    # These guard one process's own time, so each process counts for itself.
    frames_per_socket: Annotated[
        Rate, about("Frames from one socket. One that keeps on past it is closed with 4429.")
    ] = Rate(300, 3)
    requests_per_token: Annotated[Rate, about("Requests with one token.")] = Rate(300, 5)
    requests_per_address: Annotated[Rate, about("Requests and new sockets from one address.")] = Rate(5000, 5)
    work_ms_per_caller: Annotated[
        Rate,
        about(
            "Milliseconds of the server's time for one token, or for all at an address who have none. Past it, "
            "a socket is slowed instead. Moves in a duel are free, and each class of work is counted apart."
        ),
    ] = Rate(2000, 20)
    work_ms_per_address: Annotated[Rate, about("The same, for everyone at one address together.")] = Rate(5000, 20)


class Limits(Struct, frozen=True):
    """The most of each thing that the server takes."""

    header_bytes: Annotated[int, about("Bytes in a request's line and headers.")] = 32_768
    body_bytes: Annotated[int, about("Bytes in a request's body.")] = 65_536
    body_seconds: Annotated[int, about("Seconds for a request's body to arrive.")] = 30
    idle_seconds: Annotated[int, about("Seconds that a connection may go without a whole request head.")] = 75
    pipelined_requests: Annotated[int, about("Requests on one connection that wait for their replies.")] = 64
    unread_seconds: Annotated[int, about("Seconds that a client may take nothing of what it is sent.")] = 60
    frame_bytes: Annotated[int, about("Bytes in a frame from a client.")] = 65_536
    json_depth: Annotated[int, about("Levels of nesting in a body or a frame.")] = 16
    actions_per_input: Annotated[int, about("Actions in one request or frame.")] = 256
    # With no undo, a game cannot last past about 131,000 moves.
    game_inputs: Annotated[int, about("Inputs in one game. Past it, the game can still be ended.")] = 300_000
    unfinished_games: Annotated[int, about("An account's unfinished solo games.")] = 20
    open_invites: Annotated[int, about("Open invites that an account hosts.")] = 50
    follows_per_account: Annotated[int, about("Players whom an account follows.")] = 500
    blocks_per_account: Annotated[int, about("Players whom an account has blocked.")] = 500
    house_duels: Annotated[int, about("Unfinished duels against the house or a ghost, on the whole server.")] = 200
    house_duels_per_address: Annotated[int, about("Those of them that were asked for from one address.")] = 60
    house_duels_reserved: Annotated[int, about("The last of them, of which an address gets at most two.")] = 40
    unfinished_arenas: Annotated[int, about("Scheduled and running arenas that an account hosts.")] = 10
    players_per_arena: Annotated[int, about("Players who enter one arena, removed and banned ones too.")] = 5000
    duels_per_download: Annotated[int, about("Duels in an arena's `duels.csv` or `replays.json`.")] = 10_000
    inputs_per_download: Annotated[int, about("Inputs of all the games in an arena's `replays.json`.")] = 5_000_000
    arena_name_chars: Annotated[int, about("Characters in an arena's name.")] = 60
    tokens_per_account: Annotated[
        int, about("An account's named tokens and apps' tokens together. It keeps as many logins too, the latest used.")
    ] = 50
    oauth_field_chars: Annotated[int, about("Characters in an app's `redirect_uri` or `state`.")] = 2000
    report_reason_chars: Annotated[int, about("Characters in a report's reason.")] = 2000
    sockets_per_account: Annotated[int, about("An account's open sockets.")] = 10
    sockets_per_address: Annotated[int, about("Open sockets from one address.")] = 500
    subscriptions_per_socket: Annotated[int, about("Duels, arenas and feeds that one socket follows.")] = 50
    feed_backlog: Annotated[
        int, about("Feed events that wait in one server for its subscribers. Past it, the oldest are dropped.")
    ] = 2000
    unread_bytes_per_socket: Annotated[
        int, about("Bytes that a socket may leave unread before it is closed with 4408.")
    ] = 1_048_576
    rates: Annotated[Rates, about("How often things may be done.")] = Rates()


LIMITS = Limits()
RATES = LIMITS.rates
