"""Holds the clients' diaries against the ledger. Each invariant gives a line for every violation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import pairwise, zip_longest

from duel2048.engine import replay as replays
from duel2048.engine.board import is_stuck
from duel2048.engine.game import Game
from duel2048.engine.replay_file import Unreadable, replay_from
from tools.chaos.diary import Diary
from tools.chaos.ledger import Ledger, StoredDuel
from tools.chaos.recount import Recount


@dataclass
class Evidence:
    diaries: dict[str, Diary]  # by user
    ledger: Ledger
    ailments: list[str]  # of the stack's parts, once the faults were over

    @cached_property
    def playbacks(self) -> dict[str, list[Game]]:
        """Each game at every `seq`, by the engine. One whose replay cannot be played is left out."""
        games = {}
        for game, document in self.ledger.replays.items():
            try:
                games[game] = [state for state, _ in replays.playback(replay_from(document))]
            except (Unreadable, replays.Fault):
                continue
        return games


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
        for seat in duel.seats:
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


def duels_end_once(evidence: Evidence) -> Iterator[str]:
    """Every duel ended once"""
    for duel in evidence.ledger.duels:
        if (count := evidence.ledger.endings[duel.id]) != 1 or duel.status not in ("finished", "aborted"):
            yield f"duel {duel.id} is {duel.status}, and ended {count} times"


def winners_are_right(evidence: Evidence) -> Iterator[str]:
    """Every duel has the right winner"""
    for duel in evidence.ledger.duels:
        playable = all(seat.game in evidence.playbacks for seat in duel.seats)
        if playable and duel.finished_at and (duel.reason, duel.winner) not in (fair := _fair_endings(duel, evidence)):
            yield f"duel {duel.id} went to {duel.winner} by {duel.reason}, and the rules allow {fair}"


def _fair_endings(duel: StoredDuel, evidence: Evidence) -> list[tuple[str, str | None]]:
    assert duel.finished_at
    games = {seat.user: evidence.playbacks[seat.game][-1] for seat in duel.seats}
    resigned = [user for user in games if duel.id in evidence.diaries[user].resigned]
    if not duel.ends_at:
        return [("no_show", None)] if duel.finished_at >= duel.ready_by else [("left", None) for _ in resigned]
    if builders := [user for user, game in games.items() if game.won]:
        return [("tile", builders[0])] if len(builders) == 1 else []
    low, high = sorted(games, key=lambda user: games[user].score)
    leader = high if games[high].score > games[low].score else None
    if all(is_stuck(game.board) for game in games.values()):
        return [("stuck", leader)]
    if duel.finished_at >= duel.ends_at:
        return [("time", leader)]
    return [("resigned", high if user == low else low) for user in resigned]


def ratings_equal_a_recount(evidence: Evidence) -> Iterator[str]:
    """Ratings and statistics equal a recount"""
    recount = Recount(evidence.ledger.duels)
    for duel in evidence.ledger.duels:
        for seat in duel.seats:
            if seat.rating_change != (due := recount.rating_changes.get(seat.game)):
                yield f"duel {duel.id} moved a rating by {seat.rating_change}, not {due}"
    for user, profile in evidence.ledger.profiles.items():
        shown = profile.rating, profile.stats.duel_wins, profile.stats.duel_losses, profile.stats.duel_draws
        counted = recount.rating(user), *(recount.outcomes[user][name] for name in ("win", "loss", "draw"))
        if shown != counted:
            yield f"{profile.username} has rating, wins, losses and draws {shown}, not {counted}"


def boards_equal_a_recount(evidence: Evidence) -> Iterator[str]:
    """Leaderboards equal a recount"""
    recount = Recount(evidence.ledger.duels)
    for (name, period), rows in evidence.ledger.boards.items():
        shown = [(row.rank, row.user.id, row.value, row.game) for row in rows]
        marks = recount.board(name, period, evidence.ledger.read_at)
        counted = [(rank, mark.user, mark.value, mark.game) for rank, mark in enumerate(marks, 1)]
        if wrong := [(row, due) for row, due in zip_longest(shown, counted) if row != due]:
            yield f"{name} ({period}) has {len(wrong)} wrong rows, first {wrong[0][0]} for {wrong[0][1]}"


def nobody_is_in_two_duels(evidence: Evidence) -> Iterator[str]:
    """Nobody was in two duels at once"""
    played: dict[str, list[StoredDuel]] = {}
    for duel in sorted(evidence.ledger.duels, key=lambda duel: duel.created_at):
        for seat in duel.seats:
            played.setdefault(seat.user, []).append(duel)
    for user, duels in played.items():
        for earlier, later in pairwise(duels):
            if not earlier.finished_at or earlier.finished_at > later.created_at:
                yield f"{evidence.diaries[user].username} entered duel {later.id} while in {earlier.id}"


def nobody_is_locked_out(evidence: Evidence) -> Iterator[str]:
    """Nobody is locked out of the next duel"""
    return (f"{diary.username}: {diary.lockout}" for diary in evidence.diaries.values() if diary.lockout)


def results_are_known(evidence: Evidence) -> Iterator[str]:
    """Every client came to know each final result, and no other"""
    for duel in evidence.ledger.duels:
        for diary in (evidence.diaries[seat.user] for seat in duel.seats):
            if (told := diary.results.get(duel.id)) != {duel.result}:
                yield f"{diary.username} was told {told or 'nothing'} of duel {duel.id}, which is {duel.result}"
    stored = {duel.id for duel in evidence.ledger.duels}
    for diary in evidence.diaries.values():
        yield from (
            f"{diary.username} was told of duel {lost}, which is gone" for lost in diary.results.keys() - stored
        )


def everything_recovered(evidence: Evidence) -> Iterator[str]:
    """Every part recovered, and no client met an error that retrying did not cure"""
    yield from evidence.ailments
    for diary in evidence.diaries.values():
        yield from (f"{diary.username}: {trouble}" for trouble in diary.troubles)
    if not any(diary.acknowledged for diary in evidence.diaries.values()):
        yield "no input was acknowledged, so the run shows nothing"


Invariant = Callable[[Evidence], Iterator[str]]
INVARIANTS: tuple[Invariant, ...] = (
    inputs_are_stored,
    no_input_is_late,
    replays_verify,
    duels_end_once,
    winners_are_right,
    ratings_equal_a_recount,
    boards_equal_a_recount,
    nobody_is_in_two_duels,
    nobody_is_locked_out,
    results_are_known,
    everything_recovered,
)


def check(evidence: Evidence) -> dict[Invariant, list[str]]:
    return {invariant: list(invariant(evidence)) for invariant in INVARIANTS}
