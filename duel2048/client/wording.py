"""A duel in words."""

import math

from duel2048.client.values import Duel, Player, Rules, Standing
from duel2048.engine.duel import FEWEST_MOVES

_HOW = {
    "tile": "by building {goal}",
    "time": "when time ran out",
    "stuck": "with both boards stuck",
    "resigned": "by resignation",
    "left": "a player left",
    "no_show": "the server was late or down",
}
_CALLED_OFF = {"left": "left", "no_show": "did not get ready in time"}


def one_line(text: object) -> str:
    """Text from a server, made safe for a terminal.

    >>> one_line("two\\nlines\\x1b[2J")
    'two lines [2J'
    """
    return " ".join("".join(char if char.isprintable() else " " for char in str(text)).split())


def name(player: Player) -> str:
    user = player.ghost_of.user if player.ghost_of else player.user
    return "the ghost of " * bool(player.ghost_of) + one_line(player.nickname or user.username or "a deleted player")


def clock_face(seconds: float) -> str:
    """
    >>> clock_face(180), clock_face(59.2), clock_face(0)
    ('3:00', '1:00', '0:00')
    """
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def terms(rules: Rules) -> str:
    """
    >>> terms(Rules(3, 256, 60))
    '3x3 to 256 in 1:00'
    """
    clock = f" in {clock_face(rules.seconds)}" if rules.seconds else ""
    return f"{rules.size}x{rules.size} to {rules.goal}{clock}"


def standing(player: Player) -> str:
    return f"{name(player)} {player.score} (best tile {player.best_tile}{', stuck' * player.stuck})"


def place(row: Standing) -> str:
    who = one_line(row.nickname or row.user.username or "a deleted player")
    walkovers = f", {row.walkovers} by walkover" if row.walkovers else ""
    record = f"{row.wins} won, {row.draws} drawn, {row.losses} lost{walkovers}"
    return f"{row.rank}. {who}: {row.points} point{'s' * (row.points != 1)} ({record})"


def outcome(duel: Duel) -> str:
    how = _HOW[duel.reason].format(goal=duel.rules.goal) if duel.reason in _HOW else duel.reason
    if duel.status == "aborted":
        who = " and ".join(name(player) for player in duel.players if player.user.id in duel.aborted_by)
        if who and duel.reason in _CALLED_OFF:
            how = f"{who} {_CALLED_OFF[duel.reason]}"
        return f"Called off: {how}."
    note = _why_it_does_not_count(duel)
    first, second = sorted(duel.players, key=lambda player: player.user.id != duel.winner)
    if duel.winner is None:
        return f"A draw {how}, {first.score} each.{note}"
    return f"{name(first)} beat {name(second)} {how}, {first.score} to {second.score}.{note}"


def _why_it_does_not_count(duel: Duel) -> str:
    what = "it is not scored as a duel" if duel.kind == "arena" else "no rating changes"
    if duel.interrupted:
        return f" The server was late or down, so {what}."
    # One that is rated all the same is older than the rule.
    if duel.played is not False or duel.rated or duel.kind not in ("quick", "arena"):
        return ""
    who = " and ".join(name(player) for player in duel.players if player.moves < FEWEST_MOVES)
    return f" Fewer than {FEWEST_MOVES} moves came from {who}, so {what}."
