"""Holds the clients' diaries against the ledger."""

from collections.abc import Callable, Iterator

from tools.chaos.checks import clients, counts, duels, house, inputs
from tools.chaos.evidence import Evidence

Invariant = Callable[[Evidence], Iterator[str]]
INVARIANTS: tuple[Invariant, ...] = (
    inputs.inputs_are_stored,
    inputs.no_input_is_late,
    inputs.replays_verify,
    duels.rules_are_kept,
    duels.duels_end_once,
    duels.winners_are_right,
    duels.only_played_duels_count,
    duels.nobody_is_in_two_duels,
    house.the_house_plays_its_game,
    house.ghosts_repeat_their_games,
    counts.ratings_equal_a_recount,
    counts.boards_equal_a_recount,
    counts.standings_equal_a_recount,
    clients.nobody_is_locked_out,
    clients.results_are_known,
    clients.results_come_once,
    clients.revoked_tokens_stay_dead,
    clients.revoked_sockets_close,
    clients.everything_recovered,
)


def check(evidence: Evidence) -> dict[Invariant, list[str]]:
    return {invariant: list(invariant(evidence)) for invariant in INVARIANTS}
