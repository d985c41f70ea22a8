"""`duel2048` with bugs put in, to show that the checker finds them: python -m tools.chaos.sabotage BUG,BUG COMMAND"""

import itertools
import os
import sys
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from importlib import import_module
from typing import Any

from django.db import OperationalError, connection
from psycopg.errors import DiskFull


def _wrap(module: str, path: str, wrapper: Callable[..., Any]) -> None:
    """Replace a function by `wrapper`, which is given the real one first."""
    owner: Any = import_module(module)
    *parents, name = path.split(".")
    for parent in parents:
        owner = getattr(owner, parent)
    real = getattr(owner, name)
    setattr(owner, name, lambda *args, **options: wrapper(real, *args, **options))


def lose_moves() -> None:
    """The writer acknowledges its first batch, and then one in ten, without storing it."""
    batches = itertools.count()

    async def write(real: Any, writer: Any, changes: list[Any]) -> Any:
        return [True] * len(changes) if next(batches) % 10 == 0 else await real(writer, changes)

    _wrap("duel2048.play.writer", "Writer._write_all", write)


def overtime() -> None:
    """Duels take moves for a second after `ends_at`."""
    from duel2048.games.models import Game

    def next_deadline(real: Any, seated: Any) -> Any:
        if seated.duel.status != "active":
            return real(seated)
        late = seated.duel.ends_at + timedelta(seconds=1)
        Game.objects.filter(duel_id=seated.duel.id).update(ends_at=late)
        return late

    _wrap("duel2048.duels.store", "_next_deadline", next_deadline)


def wrong_winner() -> None:
    """The loser wins."""

    _wrap("duel2048.duels.finishing", "judge", lambda real, first, second, **clock: real(second, first, **clock))


def seat_twice() -> None:
    """Whoever plays the house is seated in a second duel as well, and the index that would refuse it is gone."""

    def create(real: Any, pairs: Any, *args: Any, **options: Any) -> Any:
        if any(second.user.house for _, second in pairs):
            real(pairs, *args, **options)
        return real(pairs, *args, **options)

    with closing(connection), connection.cursor() as cursor:
        cursor.execute("DROP INDEX IF EXISTS one_open_seat")
    _wrap("duel2048.duels.creating", "create", create)


def count_twice() -> None:
    """A duel goes into the statistics twice."""
    _wrap("leaderboard.stats", "count_duels", lambda real, duels: real(duels, 2))


def skip_boards() -> None:
    """No result reaches a leaderboard."""
    _wrap("leaderboard.entries", "offer", lambda real, marks, now: None)


def hide_results() -> None:
    """No socket is told that its duel is over."""

    def hear(real: Any, peer: Any, event: Any) -> None:
        if not event.frame.startswith('{"type":"duel"') or '"reason":null' in event.frame:
            real(peer, event)

    _wrap("duel2048.gateway.peer", "Peer.hear", hear)


def other_goal() -> None:
    """A duel that is not classic gets half the goal that was asked for."""

    def columns(real: Any, terms: Any) -> Any:
        return real(terms) | ({} if terms.mode == "classic" else {"goal": max(32, terms.rules.goal // 2)})

    _wrap("duel2048.duels.terms", "Terms.columns", columns)


def hasty_house() -> None:
    """The house moves a millisecond early."""
    _wrap("duel2048.engine.house", "wait_ms", lambda real, *args: real(*args) - 1)


def lazy_ghosts() -> None:
    """A ghost never moves."""
    _wrap("duel2048.house.playing", "_recording", lambda real, game_id: b"")


def no_standings() -> None:
    """No duel reaches an arena's standings."""
    _wrap("duel2048.arenas.standings", "record", lambda real, ended: None)


def skip_results() -> None:
    """A page of `GET /results` begins one too late."""
    _wrap("duel2048.duels.results", "after", lambda real, cursor, limit: real(cursor, limit)[1:])


def keep_tokens() -> None:
    """A revoked token is not deleted."""
    _wrap("accounts.tokens", "revoke", lambda real, user_id, doomed: doomed.count())


def keep_sockets() -> None:
    """A socket outlives its token."""
    _wrap("duel2048.gateway.queries", "lost_access", lambda real, *args: (set(), real(*args)[1]))


def dead_beat() -> None:
    """A worker does not start its beat again."""
    _wrap("duel2048.server.management.commands.worker", "SupervisedBeat._revive", lambda real, step, app: None)


def crash_when_full() -> None:
    """A full disk is taken for a bug, and answered with 500."""

    def around(real: Any, *args: Any) -> Any:
        try:
            return real(*args)
        except OperationalError as error:
            if isinstance(error.__cause__, DiskFull):
                raise RuntimeError from None
            raise

    _wrap("duel2048.common.database.sessions", "_around", around)


BUGS = {
    bug.__name__: bug
    for bug in (
        *(lose_moves, overtime, wrong_winner, count_twice, skip_boards, hide_results, other_goal, hasty_house),
        *(lazy_ghosts, no_standings, skip_results, keep_tokens, keep_sockets, dead_beat, crash_when_full, seat_twice),
    )
}


def main() -> int:
    import django

    from duel2048 import cli

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "duel2048.settings")
    django.setup()
    for name in sys.argv[1].split(","):
        BUGS[name]()
    return cli.main(sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
