"""Arenas through the API, and their standings worked out afresh from their duels."""

from duel2048 import schedule
from duel2048.games.models import Game

COUNTED = ("points", "score", "wins", "draws", "losses", "walkovers", "streak")


def create(host, expect=None, **body):
    return host.post("/arenas", {"name": "Friday club", "minutes": 30} | body, expect)


def join(arena, *players):
    return [player.put("/queue", {"arena": arena["id"]}) for player in players]


def sweep(clock, seconds=1):
    clock.advance(seconds)
    schedule.sweep(lambda moment: None)


def every(reader, path):
    rows = []
    while path:
        page = reader.get(path)
        rows, path = rows + page["results"], page["next"]
    return rows


def standings(reader, arena):
    return every(reader, f"/arenas/{arena['id']}/standings")


def under_way(reader, arena):
    return every(reader, f"/arenas/{arena['id']}/duels?live=true")


def begin(duel, players, scores=(0, 0), moves=10):
    """Get both of the duel's players ready, and give them these scores after so many moves."""
    for side, score in zip(duel["players"], scores, strict=True):
        next(player for player in players if player.id == side["user"]["id"]).post(f"/duels/{duel['id']}/ready")
        Game.objects.filter(id=side["game"]).update(score=score, moves=moves)


def play(clock, arena, winner, loser, moves=10):
    """The two wait, are paired, and the loser resigns."""
    join(arena, winner, loser)
    sweep(clock)
    duel = join(arena, winner)[0]["duel"]
    begin(duel, (winner, loser), moves=moves)
    return loser.post(f"/duels/{duel['id']}/resign")


def recount(reader, arena, entered):
    """As `counted` gives them. `entered` has the ids of those who have a row, in the order in which they came."""
    duels = [duel for duel in every(reader, f"/arenas/{arena['id']}/duels") if duel["finished_at"]]
    duels = [duel for duel in reversed(duels) if not duel["voided"] and not duel["interrupted"]]
    rows = []
    for player in entered:
        results, walked_over, points, score = "", [], 0, 0  # an f is a forfeit
        for duel in duels:
            for side, other in (duel["players"], duel["players"][::-1]):
                if side["user"]["id"] != player:
                    continue
                score += side["score"]
                if duel["played"]:
                    result = {player: "w", None: "d"}.get(duel["winner"], "l")
                    if not (result == "d" and results.rstrip("f").endswith("d")):
                        points += "ldw".index(result) * (2 if results.endswith("ww") else 1)
                    results += result
                elif _did_their_part(duel, side):
                    walked_over.append(other["user"]["id"])
                elif duel["status"] == "finished" or player in duel["aborted_by"]:
                    results += "f"
        counts = (*map(results.count, "wdl"), len(walked_over))
        rows.append((player, points + len(set(walked_over)), score, *counts, results.endswith("ww")))
    return [(rank, *row) for rank, row in enumerate(sorted(rows, key=lambda row: (-row[1], -row[2])), 1)]


def _did_their_part(duel, side):
    if duel["status"] == "aborted":
        return side["ready"] and side["user"]["id"] not in duel["aborted_by"]
    return duel["winner"] == side["user"]["id"] if duel["reason"] == "resigned" else side["moves"] >= 10


def counted(reader, arena):
    return [(row["rank"], row["user"]["id"], *map(row.get, COUNTED)) for row in standings(reader, arena)]
