"""Who was flagged, and how that stands against the targets."""

from collections import defaultdict
from uuid import UUID

from django.db.models import Max, Sum

from accounts.models import PROVISIONAL_DUELS, User
from duel2048.arenas.models import Standing
from duel2048.games.models import Game
from duel2048.moderation.models import Case
from leaderboard.models import Result
from tools.cheats.hosting import Host

TOP = 10
CHEATS_FLAGGED = 0.9
HONEST_FLAGGED = 0.01


def show(host: Host) -> bool:
    """Gives whether every target is met."""
    flags: dict[UUID, list[str]] = defaultdict(list)
    for case in Case.objects.order_by("created_at"):
        flags[case.player_id].append(case.kind + " (held)" * case.holding)
    honest, cheats, accomplices = (
        {user_id for account, user_id in host.ids.items() if account.role == role}
        for role in ("honest", "cheat", "accomplice")
    )
    on_top = _in_a_top_ten(cheats, honest)
    for account, user_id in host.ids.items():
        if user_id in cheats or (user_id in honest and user_id in flags):
            place, found = "top ten" * (user_id in on_top), ", ".join(flags.get(user_id, ["-"]))
            print(f"{account.name:<11} {account.story:<46} {place:<8} {found}")
    caught, wronged = on_top & flags.keys(), honest & flags.keys()
    held = User.objects.filter(id__in=honest, held=True).count()
    print(f"\nCheats in a top ten who were flagged: {len(caught)} of {len(on_top)} (target: {CHEATS_FLAGGED:.0%})")
    print(f"All cheats who were flagged: {len(cheats & flags.keys())} of {len(cheats)}")
    print(f"Their scouts and losers who were flagged: {len(accomplices & flags.keys())} of {len(accomplices)}")
    print(f"Honest players who were flagged: {len(wronged)} of {len(honest)} (target: at most {HONEST_FLAGGED:.0%})")
    print(f"Honest players who were held: {held} (target: none)")
    games, moves = Game.objects.count(), Game.objects.aggregate(moves=Sum("moves"))["moves"]
    print(f"Screening {games:,} games of {moves:,} moves took {host.screening_seconds:.0f} s of CPU")
    return len(caught) >= CHEATS_FLAGGED * len(on_top) and len(wronged) <= HONEST_FLAGGED * len(honest) and not held


def _in_a_top_ten(cheats: set[UUID], honest: set[UUID]) -> set[UUID]:
    """Each against the honest alone, so that neither a hold nor another cheat keeps one out. In an arena: first."""
    boards: dict[str, dict[UUID, int]] = defaultdict(dict)
    for board, user_id, best in Result.objects.values_list("board", "player").annotate(best=Max("value")):
        boards[board][user_id] = best
    boards["rating"] = dict(User.objects.filter(rated_duels__gte=PROVISIONAL_DUELS).values_list("id", "rating"))
    found = {
        user_id
        for values in boards.values()
        for user_id in cheats & values.keys()
        if sum(values[other] > values[user_id] for other in honest & values.keys()) < TOP
    }
    for row in Standing.objects.filter(user__in=cheats):
        if not Standing.objects.filter(arena=row.arena_id, points__gt=row.points).exists():
            found.add(row.user_id)
    return found
