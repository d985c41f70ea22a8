"""A tournament's table worked out afresh from its duels and the pairs of its rounds, by none of the server's code."""

from collections import Counter, defaultdict

from tests.support.arenas import every, standings

COUNTED = ("points", "tiebreak", "score", "wins", "draws", "losses", "walkovers", "byes")


def rounds(reader, arena):
    return [each["pairings"] for each in every(reader, f"/arenas/{arena['id']}/rounds")]


def table(reader, arena):
    return [(row["user"]["id"], *map(row.get, COUNTED)) for row in standings(reader, arena)]


def recount(reader, arena, entered):
    """As `table` gives it once it is over. Only of a pair with no deciding duel is the server's winner believed."""
    knockout, duels, rows = arena["format"] == "knockout", defaultdict(list), defaultdict(Counter)
    for duel in reversed(every(reader, f"/arenas/{arena['id']}/duels")):
        if not duel["interrupted"] and (duel["status"] == "finished" or duel["aborted_by"]):
            duels[tuple(side["user"]["id"] for side in duel["players"])].append(duel)
    against = defaultdict(dict)
    for number, pairings in enumerate(rounds(reader, arena), 1):
        for pairing in pairings:
            pair = tuple(player["id"] for player in pairing["players"])
            theirs = duels.pop(pair, [])
            points = _count_wins(pair, theirs, pairing, rows)
            goes_on = next(iter(points), pairing["winner"] if pairing["outcome"] == "void" else pair[0])
            points.update(pair * sum(duel["played"] and not (duel["winner"] or duel["voided"]) for duel in theirs))
            for player, other in zip(pair, pair[::-1], strict=True):
                rows[player]["points"] += points[player]
                rows[player]["reached"] = number + (player == goes_on)
                if other != player:
                    assert other not in against[player]
                    against[player][other] = points[player]
    assert not duels
    for player in entered:
        row, theirs = rows[player], {other: rows[other]["points"] for other in against[player]}
        row["tiebreak"] = {
            "round_robin": sum(own for other, own in against[player].items() if theirs[other] == row["points"]),
            "swiss": sum(theirs.values()),
            "knockout": row["reached"],
        }[arena["format"]]
    counted = [(player, *(rows[player][name] for name in COUNTED)) for player in entered]
    return sorted(counted, key=lambda row: (-row[2], -row[1], -row[3]) if knockout else (-row[1], -row[2], -row[3]))


def _count_wins(pair, duels, pairing, rows):
    if len(pair) == 1:
        rows[pair[0]]["byes"] += 1
        return Counter({pair[0]: 2})
    counting = [duel for duel in duels if not duel["voided"]]
    for duel in counting:
        for side in duel["players"]:
            player = side["user"]["id"]
            rows[player]["score"] += side["score"]
            rows[player][{player: "wins", None: "draws"}.get(duel["winner"], "losses")] += duel["played"]
    last = counting[-1] if counting else None
    if last and last["played"] and last["winner"]:
        return Counter({last["winner"]: 2})
    if last and not last["played"]:
        came = [side["user"]["id"] for side in last["players"] if not _failed(last, side)]
    else:
        came = [pairing["winner"]] if pairing["outcome"] == "walkover" else []
    for player in came:
        rows[player]["walkovers"] += 1
    return Counter(came * 2)


def _failed(duel, side):
    if duel["status"] == "aborted":
        return side["user"]["id"] in duel["aborted_by"]
    return duel["winner"] != side["user"]["id"] if duel["reason"] == "resigned" else side["moves"] < 10
