"""What one client sent and was told. Acknowledgements are copied from replies, never from the client's state."""

from collections import defaultdict
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from duel2048.client import Action, Client, Connection, Duel, Game, Played
from duel2048.client.errors import InputRefused, SeqConflict
from duel2048.client.events import DuelChanged, Event, Hello
from duel2048.client.transport import Transport
from duel2048.engine.rules import Rules


class Ack(NamedTuple):
    """The server said that `actions` are stored from `first_seq` on, and showed the game as of `seq`."""

    first_seq: int
    actions: tuple[str, ...]
    seq: int
    score: int
    board: bytes


class Result(NamedTuple):
    status: str
    reason: str | None
    winner: str | None
    scores: tuple[int, ...]
    rating_changes: tuple[int | None, ...]

    @classmethod
    def of(cls, duel: Duel) -> Self:
        scores, changes = zip(*((player.score, player.rating_change) for player in duel.players), strict=True)
        return cls(duel.status, duel.reason, duel.winner, scores, changes)


@dataclass
class Diary:
    username: str
    user: str = ""
    sent: dict[str, set[tuple[int, str]]] = field(default_factory=lambda: defaultdict(set))  # by game
    acks: dict[str, list[Ack]] = field(default_factory=lambda: defaultdict(list))  # by game
    results: dict[str, set[Result]] = field(default_factory=lambda: defaultdict(set))  # by duel
    resigned: set[str] = field(default_factory=set)  # duels
    agreed: dict[str, Rules] = field(default_factory=dict)  # by duel or arena
    acknowledged: int = 0
    told_busy: int = 0
    looked_up: int = 0  # results that it found only in its history
    lockout: str | None = None  # why it could not enter one more duel at the end

    async def note_inputs(self, game_id: str, seq: int, actions: Sequence[Action], reply: Awaitable[Played]) -> Played:
        self.sent[game_id].update(enumerate(actions, seq))
        try:
            played = await reply
        except InputRefused as refusal:
            # An earlier try, whose reply was lost, may have stored the first few.
            if refusal.game and not isinstance(refusal, SeqConflict):
                self._note_ack(refusal.game, seq, actions[: max(0, refusal.game.seq - seq + 1)])
            raise
        self._note_ack(played.game, seq, actions[: played.game.seq - seq + 1] if played.stopped else actions)
        return played

    def _note_ack(self, game: Game, seq: int, actions: Sequence[Action]) -> None:
        self.acks[game.id].append(Ack(seq, tuple(actions), game.seq, game.score, game.board.packed))
        self.acknowledged += len(actions)

    def note_busy(self, _refusal: object) -> None:
        self.told_busy += 1

    def note_duel(self, duel: Duel) -> None:
        if duel.over:
            self.results[duel.id].add(Result.of(duel))

    def note_event(self, event: Event) -> None:
        if isinstance(event, DuelChanged):
            self.note_duel(event.duel)
        elif isinstance(event, Hello) and event.last_duel:
            self.note_duel(event.last_duel)


class DiaryClient(Client):
    """The project's own client, with all its retries, keeping a diary."""

    def __init__(self, url: str, diary: Diary, patience: float) -> None:
        super().__init__(url, patience=patience)
        self._diary = diary
        self.on_busy(diary.note_busy)

    async def send_inputs(self, game_id: str, seq: int, actions: Sequence[Action]) -> Played:
        return await self._diary.note_inputs(game_id, seq, actions, super().send_inputs(game_id, seq, actions))

    def connect(self, *, all_sizes: bool = True) -> Connection:
        return _DiaryConnection(self._transport, self._diary, all_sizes=all_sizes)


class _DiaryConnection(Connection):
    def __init__(self, transport: Transport, diary: Diary, *, all_sizes: bool) -> None:
        super().__init__(transport, all_sizes=all_sizes)
        self._diary = diary
        self.listeners.append(diary.note_event)

    async def send_inputs(self, game_id: str, seq: int, actions: Sequence[Action]) -> Played:
        return await self._diary.note_inputs(game_id, seq, actions, super().send_inputs(game_id, seq, actions))
