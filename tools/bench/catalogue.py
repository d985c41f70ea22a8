"""The scenarios and their sizes. It loads no Django, which can be set up only once there is a database."""

from typing import NamedTuple


class Scenario(NamedTuple):
    summary: str
    sizes: dict[str, int | float]  # each is an option, of its default's type
    needs_worker: bool = True
    workers: int = 1
    restores: tuple[str, ...] = ()  # the settings that it runs at their defaults, though other scenarios lift them

    @property
    def can_embed(self) -> bool:
        """An embedded server is one process, and does the worker's jobs itself."""
        return self.needs_worker and self.workers == 1


SCENARIOS = {
    "flat-out": Scenario("every player moves as soon as answered", {"players": 400, "seconds": 15.0}),
    "paced": Scenario("players move at a steady rate", {"players": 1000, "rate": 5.0, "seconds": 20.0}),
    "churn": Scenario(
        "paced, first as it is, then with whole duels starting and ending and a rush of logins",
        {"players": 1000, "rate": 5.0, "seconds": 15.0, "duel_seconds": 180.0, "logins": 50},
    ),
    "overload": Scenario(
        "whole duels, first with as many players as the server holds, then with three times as many",
        {"players": 600, "times": 3.0, "rate": 5.0, "length": 30, "seconds": 60.0},
        restores=("DUEL2048_FULL_AT_MS",),
    ),
    "neighbour": Scenario(
        "an ordinary duel, first alone, then beside each costly thing that one visitor can do",
        {"rate": 10.0, "seconds": 12.0, "scale": 1.0},
        restores=("DUEL2048_FULL_AT_MS", "DUEL2048_RATE_LIMITS"),
    ),
    "spread": Scenario(
        "paced, with each duel's players on any of four processes",
        {"players": 400, "rate": 5.0, "seconds": 10.0},
        workers=4,
    ),
    "endings": Scenario("many clocks run out together", {"duels": 500, "within": 5.0, "rate": 5.0}),
    "life": Scenario("the CPU that a duel takes from queue to boards, without its moves", {"duels": 30, "rounds": 8}),
    "reconnect": Scenario("players in duels all come back at once after a restart", {"players": 1000, "movers": 20}),
    "idle": Scenario("sockets that only answer pings", {"sockets": 10_000, "seconds": 20.0}),
    "spectators": Scenario(
        "a duel alone, then one with a crowd watching", {"spectators": 1000, "rate": 20.0, "seconds": 25.0}
    ),
    "feed": Scenario(
        "whole duels starting and ending, first alone, then with a crowd following the feed",
        {"subscribers": 1000, "players": 400, "rate": 5.0, "seconds": 20.0, "duel_seconds": 180.0},
    ),
    "house": Scenario(
        "paced, first as it is, then beside players who race the house at all its levels",
        {"players": 200, "house_duels": 200, "rate": 5.0, "seconds": 20.0},
    ),
    "arena": Scenario(
        "an arena's start, then its pairing, with everyone watching the standings",
        {"entrants": 500, "rate": 2.0, "lasting": 30.0, "seconds": 60.0},
    ),
    "swiss": Scenario(
        "a Swiss tournament's rounds, with everyone watching the standings",
        {"entrants": 500, "rate": 2.0, "lasting": 12.0, "rounds": 3},
    ),
    "standings": Scenario(
        "pages of an arena's standings, and of one with ten times the players",
        {"entrants": 500, "reads": 100},
        needs_worker=False,
    ),
    "rest": Scenario("moves by REST, each as soon as answered", {"clients": 50, "seconds": 10.0}),
    "stored-games": Scenario(
        "a move's cost, then again with ten times the games stored",
        {"games": 30_000, "players": 400, "seconds": 8.0},
    ),
    "waiting": Scenario(
        "pairing's cost, then again with ten times the players waiting",
        {"waiting": 1000, "pairings": 200},
        needs_worker=False,  # its sweeps would empty the queue
    ),
}

SIZES = {
    "clients": "players who move by REST",
    "duel_seconds": "clocks run out at the rate that duels of this length give",
    "duels": "duels that end",
    "entrants": "players in the arena",
    "games": "games stored at first",
    "house_duels": "duels against the house, each with one more player",
    "lasting": "the mean seconds from a pairing until one of the two resigns",
    "length": "each duel's seconds",
    "logins": "logins sent at once",
    "movers": "more players, who come back first and move meanwhile",
    "pairings": "players who join the queue, one by one",
    "players": "players, two to a duel",
    "rate": "each player's moves a second",
    "reads": "how often each page is read",
    "rounds": "how many duels each player plays",
    "scale": "the part of each nuisance's full size to use",
    "seconds": "the length of each timed part",
    "sockets": "sockets, each with its own account",
    "spectators": "sockets that watch",
    "subscribers": "sockets that follow the feed",
    "times": "how many times as many players come in the second part",
    "waiting": "players in the queue at first",
    "within": "the seconds over which the clocks run out",
}
