"""What the clients were told, and what they could do afterwards."""

from collections import Counter
from collections.abc import Iterator

from tools.chaos.evidence import Evidence


def nobody_is_locked_out(evidence: Evidence) -> Iterator[str]:
    """Nobody is locked out of the next duel"""
    return (f"{diary.username}: {diary.lockout}" for diary in evidence.diaries.values() if diary.lockout)


def results_are_known(evidence: Evidence) -> Iterator[str]:
    """Every client came to know each final result, and no other"""
    for duel in evidence.ledger.duels:
        for diary in (evidence.diaries[seat.user] for seat in duel.players):
            if (told := diary.results.get(duel.id)) != {duel.result}:
                yield f"{diary.username} was told {told or 'nothing'} of duel {duel.id}, which is {duel.result}"
    stored = {duel.id for duel in evidence.ledger.duels}
    for diary in evidence.diaries.values():
        yield from (
            f"{diary.username} was told of duel {lost}, which is gone" for lost in diary.results.keys() - stored
        )


def results_come_once(evidence: Evidence) -> Iterator[str]:
    """A reader of GET /results got each listed result once, and nothing else"""
    listed_arenas = {arena.id for arena in evidence.ledger.arenas if arena.listed}
    finished = (duel for duel in evidence.ledger.duels if duel.status == "finished")
    due = Counter((duel.id, duel.result) for duel in finished if duel.kind == "quick" or duel.arena in listed_arenas)
    got = Counter(evidence.followed)
    yield from (f"it missed duel {duel}" for duel, _ in due - got)
    yield from (f"it got duel {duel} once too often, as {result}" for duel, result in got - due)


def revoked_tokens_stay_dead(evidence: Evidence) -> Iterator[str]:
    """No app's token worked once it was revoked"""
    return (f"a token that was {each.way} was taken {each.uses} times" for each in evidence.revocations if each.uses)


def revoked_sockets_close(evidence: Evidence) -> Iterator[str]:
    """The socket of every revoked app closed"""
    return (f"a token was {each.way}, and its socket went on" for each in evidence.revocations if not each.closed_by)


def everything_recovered(evidence: Evidence) -> Iterator[str]:
    """Every part recovered, and no client met an error that retrying did not cure"""
    yield from evidence.ailments
    if not any(diary.acknowledged for diary in evidence.diaries.values()):
        yield "no input was acknowledged, so the run shows nothing"
