"""The API's objects as frozen, typed values.

Unknown fields are ignored, and `status`, `kind`, `reason` and `result` are plain strings, so that a
newer server breaks nothing. A field that an older server does not send has a default.
"""

from datetime import date, datetime
from typing import Any

from msgspec import Struct, field

from duel2048.client.board import Board
from duel2048.engine.board import Direction
from duel2048.engine.rules import SOLO


class Value(Struct, frozen=True): ...


class Rules(Value, frozen=True):
    size: int
    goal: int
    seconds: int | None = None  # None in a solo game


_USUAL = Rules(*SOLO)


class Site(Value, frozen=True):
    name: str = "duel2048"
    contact: str | None = None
    terms_url: str | None = None
    privacy_url: str | None = None


class Config(Value, frozen=True):
    duel_seconds: float
    countdown_seconds: float
    ticket_seconds: float
    rematch_seconds: float
    pace: int
    undo_limit: int
    reactions: list[str]
    limits: dict[str, Any]
    rate_limits: bool
    server_time: datetime
    server_version: str
    modes: dict[str, Rules] = {}
    house_levels: list[str] = []
    tiles_ahead: int = 0
    password_reset: bool = False  # whether the server can mail a reset link
    site: Site = Site()
    private: bool = False
    join_code: bool = False  # whether a newcomer can join with one
    oidc: bool = False
    time_zone: str = "UTC"  # in which the daily game's and the boards' days begin


class _UserDefaults(Value, frozen=True, kw_only=True):
    """Apart, so that `Profile` can add fields that have none."""

    house: bool = False  # played by the server
    banned: bool = False


class User(_UserDefaults, frozen=True):
    id: str
    username: str | None  # None once deleted
    guest: bool
    bot: bool
    rating: int
    provisional: bool
    deleted: bool


class SoloStats(Value, frozen=True):
    games: int
    wins: int
    best_score: int
    best_tile: int


class Stats(Value, frozen=True):
    games: int
    wins: int
    best_score: int
    best_tile: int
    duels: int
    duel_wins: int
    duel_losses: int
    duel_draws: int
    sizes: dict[int, SoloStats] = {}  # for each size played; the solo figures above are those of size 4
    daily_streak: int = 0

    def __hash__(self) -> int:
        return hash((self.games, self.duels))  # `sizes` has no hash


class Adoption(Value, frozen=True):
    games: int
    unranked_games: int
    arenas: int
    invites: int
    following: int
    blocks: int
    duels: int  # these stay behind
    apps: int  # these are shut out


class Profile(User, frozen=True):
    stats: Stats
    email: str | None = None  # shown to its owner only
    has_password: bool | None = None  # the same


class Login(Value, frozen=True):
    token: str
    user: User


class Token(Value, frozen=True):
    id: str
    name: str
    created_at: datetime
    last_used_at: datetime
    token: str | None = None  # shown once, on creation
    scopes: tuple[str, ...] = ("play",)
    origin: str | None = None  # of an app


class TileAhead(Value, frozen=True):
    """A tile to come. It keeps to itself, since showing it before its move is cheating. `LiveDuel.view` uses it."""

    _value: int = field(name="value")
    _cells: tuple[int, ...] = field(name="cells")

    def __repr__(self) -> str:
        return "TileAhead(...)"

    def put_on(self, slid: Board) -> Board:
        cell = next(cell for cell in self._cells if not slid.packed[cell])
        return slid.place(*divmod(cell, slid.size), self._value)


class Game(Value, frozen=True):
    id: str
    player: str
    duel: str | None
    status: str
    result: str | None
    won: bool
    board: Board
    score: int
    best_tile: int
    moves: int
    seq: int
    undos_left: int
    legal: tuple[Direction, ...]
    elapsed_ms: int
    created_at: datetime
    last_input_at: datetime | None
    finished_at: datetime | None
    commitment: str
    seed: str | None
    rules: Rules = _USUAL
    daily: date | None = None  # the day whose daily game this is
    day_ends_at: datetime | None = None  # and when the next one comes
    ahead: tuple[TileAhead, ...] = ()
    hidden: bool = False  # by a moderator; only `game()` and `games()` say so, and only to its owner


class Spawn(Value, frozen=True):
    row: int
    col: int
    value: int


class Step(Value, frozen=True):
    seq: int
    action: str
    moved: bool
    gained: int
    spawn: Spawn | None


class Played(Value, frozen=True):
    """The reply to a batch of inputs."""

    game: Game
    steps: list[Step]
    stopped: str | None
    retry_after_ms: int | None = None


class GhostOf(Value, frozen=True):
    """The game that a ghost repeats, and who played it."""

    game: str
    user: User


class Player(Value, frozen=True):
    """One side of a duel."""

    user: User
    game: str
    ready: bool
    seq: int
    moves: int
    score: int
    best_tile: int
    stuck: bool
    wants_rematch: bool
    series_wins: int
    rating_change: int | None
    house_level: str | None = None
    ghost_of: GhostOf | None = None
    nickname: str | None = None  # in an arena


class Duel(Value, frozen=True):
    id: str
    kind: str
    rated: bool
    voided: bool
    status: str
    version: int
    ready_by: datetime | None
    starts_at: datetime | None
    ends_at: datetime | None
    server_time: datetime
    finished_at: datetime | None
    rematch_until: datetime | None
    rematch_declined_by: str | None
    players: tuple[Player, ...]
    winner: str | None
    reason: str | None
    commitment: str
    seed: str | None
    previous: str | None
    next: str | None
    game: Game | None = None  # the reader's own
    rules: Rules = _USUAL
    mode: str | None = "classic"
    interrupted: bool = False  # the server was late or down, which makes it unrated
    aborted_by: tuple[str, ...] = ()  # the ids of those who left or were not ready; none if the server was at fault
    arena: str | None = None
    played: bool | None = None  # at the end: whether both made 10 moves, or one built the goal, as a rating needs

    @property
    def over(self) -> bool:
        return self.status in ("finished", "aborted")


class Ticket(Value, frozen=True):
    """A place in the queue: `waiting` until `expires_at`, or `matched` in `duel`."""

    status: str
    expires_at: datetime | None = None
    duel: Duel | None = None
    mode: str | None = None
    others: int | None = None  # how many more wait in that queue
    arena: str | None = None


class Queues(Value, frozen=True):
    waiting: dict[str, int]


class Invite(Value, frozen=True):
    code: str
    url: str
    host: User
    to: User | None
    status: str
    expires_at: datetime
    duel: str | None
    rules: Rules = _USUAL
    mode: str | None = "classic"
    missed_at: datetime | None = None  # someone tried to accept it while its host was in a duel


class Next(Value, frozen=True):
    """What comes next for a player in a tournament."""

    step: str  # meet, bye, wait or out
    opponent: User | None
    nickname: str | None  # the opponent's
    deadline: datetime | None  # for a ticket


class Standing(Value, frozen=True):
    rank: int
    user: User
    points: int
    score: int
    wins: int
    draws: int
    losses: int
    streak: bool
    state: str
    nickname: str | None
    walkovers: int = 0
    last_duel_at: datetime | None = None
    seed: int | None = None
    byes: int = 0
    tiebreak: int | None = None
    next: Next | None = None


class Pairing(Value, frozen=True):
    players: list[User]  # a bye has one
    nicknames: list[str | None]
    seeds: list[int]
    duel: str | None
    outcome: str | None
    winner: str | None
    points: list[int]


class Round(Value, frozen=True):
    round: int
    pairings: list[Pairing]


class Arena(Value, frozen=True):
    id: str
    url: str
    name: str
    host: User
    mode: str | None
    rules: Rules
    listed: bool
    bots: bool
    status: str
    version: int
    starts_at: datetime
    ends_at: datetime
    server_time: datetime
    players: int
    me: Standing | None  # the reader's own
    format: str = "arena"
    round: int = 0
    rounds: int | None = None
    entry: str = "open"
    host_starts: bool = False  # `starts_at` is then only their last chance to
    code: str = ""
    short_url: str = ""

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")


class Result(Value, frozen=True):
    duel: Duel
    cursor: str  # `Client.results(after=cursor)` goes on with the next


class Replay(Value, frozen=True):
    format: int
    game: str
    player: User
    duel: str | None
    size: int
    seed: str | None
    commitment: str
    actions: list[str]
    times_ms: list[int]
    score: int
    board: Board
    spawns: list[Spawn | None] | None = None  # stands in for a seed that is still secret
    rules: Rules = _USUAL
    tiles_ahead: int = 0


class Judged(Value, frozen=True):
    """A move against the best slide. `best` and `loss` are None among tiles too large for the model."""

    seq: int
    action: Direction
    best: Direction | None
    loss: int | None  # in expected points
    judgement: str | None  # inaccuracy, mistake or blunder


class Analysis(Value, frozen=True):
    game: str
    model: str
    moves: int
    judged: int
    accuracy: float | None  # 0 to 100; None if no judged move had a choice
    luck: float | None  # in standard deviations; None if the game had an undo
    inaccuracies: int
    mistakes: int
    blunders: int
    worst: list[Judged]


class GameAccuracy(Value, frozen=True):
    game: str
    duel: str | None
    size: int
    at: datetime
    accuracy: float | None
    pending: bool


class RatingPoint(Value, frozen=True):
    rating: int
    at: datetime
    duel: str


class LeaderboardRow(Value, frozen=True):
    rank: int
    user: User
    value: int
    game: str | None
    achieved_at: datetime
    undos: int | None = None  # on `score`


class Following(Value, frozen=True):
    """A player whom the account follows. `online` and `duel` are None unless `mutual`."""

    user: User
    mutual: bool
    online: bool | None
    duel: str | None  # the id of their unfinished listed duel


class Follower(Value, frozen=True):
    user: User
    mutual: bool


class Block(Value, frozen=True):
    user: User
    since: datetime


class HeadToHead(Value, frozen=True):
    wins: int
    draws: int
    losses: int


class Acquaintance(Value, frozen=True):
    """How the account stands with a player."""

    user: User
    following: bool
    follows_you: bool
    blocked: bool
    record: HeadToHead


class Preferences(Value, frozen=True):
    challenges: str  # anyone, following or nobody


class Notice(Value, frozen=True):
    """A message from the moderators."""

    id: str
    kind: str
    message: str
    game: str | None
    created_at: datetime
    appealable: bool


class Appeal(Value, frozen=True):
    id: str
    notice: str
    text: str
    created_at: datetime


class Case(Value, frozen=True):
    """A report, an appeal or a flag, in the moderators' queue."""

    id: str
    kind: str
    status: str
    player: User
    game: str | None
    reason: str
    holding: bool  # its player is off the people's boards
    created_at: datetime
    act: int | None  # that an appeal is against
    earlier_game: str | None  # that a `copied` game repeats
    former_name: str | None  # of a player who deleted their account while banned or held


class Act(Value, frozen=True):
    """A line of the moderators' log."""

    id: int
    act: str
    target: str
    summary: str
    player: User | None
    former_name: str | None
    author: User
    reason: str
    message: str | None
    created_at: datetime
    reverses: int | None
    reversed_by: int | None
