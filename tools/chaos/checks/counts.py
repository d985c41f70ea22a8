"""What is derived from the duels."""

from collections.abc import Iterator
from itertools import zip_longest

from tools.chaos.evidence import Evidence
from tools.chaos.recount import Recount, recount_arena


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
    for board, rows in evidence.ledger.boards.items():
        shown = [(row.rank, row.user.id, row.value, row.game) for row in rows]
        marks = recount.board(board, evidence.ledger.read_at)
        marks = [mark for mark in marks if mark.user not in evidence.ledger.held]
        counted = [(rank, mark.user, mark.value, mark.game) for rank, mark in enumerate(marks, 1)]
        if wrong := [(row, due) for row, due in zip_longest(shown, counted) if row != due]:
            yield f"{board} has {len(wrong)} wrong rows, first {wrong[0][0]} for {wrong[0][1]}"


def standings_equal_a_recount(evidence: Evidence) -> Iterator[str]:
    """Every arena finished, with standings that equal a recount"""
    for arena in evidence.ledger.arenas:
        if arena.status != "finished":
            yield f"arena {arena.id} is {arena.status}"
        shown = [
            (row.user.id, row.points, row.score, row.wins, row.draws, row.losses, row.walkovers)
            for row in arena.standings
        ]
        counted = recount_arena([duel for duel in evidence.ledger.duels if duel.arena == arena.id], arena.entered)
        if wrong := [(row, due) for row, due in zip_longest(shown, counted) if row != due]:
            yield f"arena {arena.id} has {len(wrong)} wrong rows, first {wrong[0][0]} for {wrong[0][1]}"
