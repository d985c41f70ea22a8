"""The kinds of duel that two players choose to play: by quick match, or by an invite."""

from collections.abc import Sequence

from duel2048.duels import kinds
from duel2048.duels.kinds import Kind
from duel2048.duels.seated import SeatedDuel
from duel2048.people import ties


class ChosenByPlayers(Kind[None]):
    def without_rematch(self, duels: Sequence[SeatedDuel]) -> list[SeatedDuel]:
        """One of them may have blocked the other while they played."""
        blocked = ties.blocked_pairs_among([seat.user_id for seated in duels for seat in seated.seats])
        return [seated for seated in duels if frozenset(seat.user_id for seat in seated.seats) in blocked]


QUICK = kinds.register(ChosenByPlayers(name="quick", rated=True, listed=True, public=True))
INVITE = kinds.register(ChosenByPlayers(name="invite"))
