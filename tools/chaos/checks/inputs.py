"""What was stored of each game."""

from collections.abc import Iterator
from datetime import timedelta

from duel2048.engine import replay as replays
from duel2048.engine.replay_file import Unreadable, replay_from
from tools.chaos.evidence import Evidence


def inputs_are_stored(evidence: Evidence) -> Iterator[str]:
    """Every acknowledged input is stored, once and in order"""
    for diary in evidence.diaries.values():
        for game, acks in diary.acks.items():
            stored = evidence.ledger.replays.get(game, {}).get("actions", [])
            positions = {(state.seq, state.score, state.board) for state in evidence.playbacks.get(game, [])}
            for ack in acks:
                found = tuple(stored[ack.first_seq - 1 :][: len(ack.actions)])
                if found != ack.actions:
                    yield f"game {game}: from {ack.first_seq}, {ack.actions} was acknowledged and {found} is stored"
                elif (ack.seq, ack.score, ack.board) not in positions:
                    yield f"game {game}: the board shown after input {ack.seq} is not the stored game's"
    for duel in evidence.ledger.duels:
        for seat in duel.players:
            stored = evidence.ledger.replays[seat.game].get("actions", [])
            if unsent := set(enumerate(stored, 1)) - evidence.diaries[seat.user].sent.get(seat.game, set()):
                yield f"game {seat.game}: input {min(unsent)} is stored, and was never sent"


def no_input_is_late(evidence: Evidence) -> Iterator[str]:
    """No input is stored after its deadline"""
    for game, count in evidence.ledger.late_writes.items():
        yield f"game {game}: Postgres saw {count} writes after the end"
    for duel in evidence.ledger.duels:
        length = duel.ends_at - duel.starts_at if duel.starts_at and duel.ends_at else timedelta(0)
        for seat in duel.seats:
            times = evidence.ledger.replays[seat.game].get("times_ms", [])
            if times != sorted(times) or (times and timedelta(milliseconds=times[-1]) >= length):
                yield f"game {seat.game}: its times are out of order, or past the end ({times[-1]} ms)"


def replays_verify(evidence: Evidence) -> Iterator[str]:
    """Every replay verifies"""
    for game, document in evidence.ledger.replays.items():
        try:
            yield from (f"game {game}: {fault}" for fault in replays.check(replay_from(document)))
        except Unreadable as error:
            yield f"game {game}: {error}"
