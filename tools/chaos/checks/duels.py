"""How each duel began and ended."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise

from duel2048.engine.board import is_stuck
from duel2048.engine.modes import modes
from tools.chaos.evidence import Evidence
from tools.chaos.ledger import StoredDuel
from tools.chaos.recount import was_played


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


def _inputs_of(game: str, evidence: Evidence) -> int:
    return len(evidence.ledger.replays[game].get("actions", ()))


def _fair_endings(duel: StoredDuel, evidence: Evidence) -> list[tuple[str, str | None]]:
    assert duel.finished_at
    games = {seat.user: evidence.playbacks[seat.game][-1] for seat in duel.seats}
    resigned = [seat.user for seat in duel.players if duel.id in evidence.diaries[seat.user].resigned]
    if not duel.ends_at:
        return [("no_show", None)] if duel.finished_at >= duel.ready_by else [("left", None) for _ in resigned]
    if builders := [user for user, game in games.items() if game.won]:
        return [("tile", builders[0])] if len(builders) == 1 else []
    low, high = sorted(games, key=lambda user: games[user].score)
    leader = high if games[high].score > games[low].score else None
    spent = [
        seat.user
        for seat in duel.seats
        if seat.ghost_of and games[seat.user].seq == _inputs_of(seat.ghost_of, evidence)
    ]
    if all(is_stuck(game.board) or user in spent for user, game in games.items()):
        return [("stuck", leader)]
    if duel.finished_at >= duel.ends_at:
        return [("time", leader)]
    return [("resigned", high if user == low else low) for user in resigned]


def only_played_duels_count(evidence: Evidence) -> Iterator[str]:
    """Only a duel that was played, and not interrupted, is rated"""
    for duel in evidence.ledger.duels:
        for seat in duel.seats:
            if seat.game in evidence.playbacks and (moves := evidence.playbacks[seat.game][-1].moves) != seat.moves:
                yield f"game {seat.game} is stored with {seat.moves} moves, and its replay has {moves}"
        if duel.finished_at and duel.played != was_played(duel):
            yield f"duel {duel.id} has played {duel.played}, after {[seat.moves for seat in duel.seats]} moves"
        if duel.finished_at and duel.rated and (duel.interrupted or not was_played(duel)):
            yield f"duel {duel.id} is rated, though it was {'interrupted' if duel.interrupted else 'not played'}"


def nobody_is_in_two_duels(evidence: Evidence) -> Iterator[str]:
    """Nobody was in two duels at once"""
    played: dict[str, list[StoredDuel]] = {}
    for duel in sorted(evidence.ledger.duels, key=lambda duel: duel.created_at):
        for seat in duel.players:
            played.setdefault(seat.user, []).append(duel)
    for user, duels in played.items():
        for earlier, later in pairwise(duels):
            if not earlier.finished_at or earlier.finished_at > later.created_at:
                yield f"{evidence.diaries[user].username} entered duel {later.id} while in {earlier.id}"


def rules_are_kept(evidence: Evidence) -> Iterator[str]:
    """Every duel had the size, goal and length that were asked for"""
    duels, of_mode = evidence.ledger.duels, modes(evidence.classic_seconds)
    agreed = {key: rules for diary in evidence.diaries.values() for key, rules in diary.agreed.items()}
    # A rematch takes the rules of its last duel, and a ghost those of its game.
    agreed |= {key: duel.rules for duel in duels for key in (duel.next, *(seat.game for seat in duel.seats)) if key}
    for duel in duels:
        found = {duel.rules}
        found |= {agreed[key] for key in (duel.id, duel.arena, duel.seats[1].ghost_of) if key in agreed}
        found |= {evidence.playbacks[seat.game][0].rules for seat in duel.seats if seat.game in evidence.playbacks}
        if duel.mode:
            found.add(of_mode[duel.mode])
        if duel.starts_at and duel.ends_at:
            found.add(duel.rules._replace(seconds=(duel.ends_at - duel.starts_at) // timedelta(seconds=1)))
        if len(found) > 1:
            yield f"duel {duel.id} is stored with {duel.rules}, and was agreed or played with {found - {duel.rules}}"
