"""Who plays, and what they play: all of it follows from one seed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count, takewhile
from random import Random
from typing import Literal, NamedTuple

from duel2048.engine.modes import CLASSIC_SECONDS
from duel2048.engine.strategies import LEVELS, Level
from tools.cheats.playing import (
    Circling,
    Cornering,
    Mixed,
    Person,
    Play,
    Program,
    Seer,
    Style,
    plan_on_known_tiles,
    play_out,
)

SLIPS = (0.2, 0.3, 0.4)  # a recorded person strays from the nearest strategy on 0.36 of their moves
LONGEST_GAME = 900  # a few moves short of 2048
CLASS_ADDRESS = "198.51.100.1"
AT_RANDOM = Person("beginner", 0)
ORDINARY = Person("casual", 0.3)
GOOD = Person("strong", 0.3)


@dataclass(eq=False)
class Account:
    name: str
    role: Literal["honest", "cheat", "accomplice"]
    story: str
    style: Style
    pace: float  # moves a second
    address: str
    guest: bool = False


class Solo(NamedTuple):
    account: Account
    play: Play
    daily: bool
    padded: bool = False  # with blocked slides


class Duel(NamedTuple):
    accounts: tuple[Account, Account]
    plays: tuple[Play, Play]
    arena: str | None
    resigned_after: float | None  # seconds; it is the second who resigns


class Feeding(NamedTuple):
    story: str
    accounts: int = 8
    times: int = 3
    style: Style = AT_RANDOM
    moves: int = LONGEST_GAME  # that the loser makes
    resigns_after: float | None = None
    own_moves: int = LONGEST_GAME
    in_arena: bool = False


PROGRAMS: dict[str, Style] = {
    **{f"engine: {level}": Program(level) for level in LEVELS[1:]},
    "engine: master, by hand on 1 move in 20": Mixed(Program("master"), GOOD, share=0.95),
    "engine: master, by hand on 1 move in 10": Mixed(Program("master"), GOOD, share=0.9),
    "engine: strong, at random on 1 move in 30": Mixed(Program("strong"), AT_RANDOM, share=0.967),
    "engine: strong, by hand on 1 move in 10": Mixed(Program("strong"), ORDINARY, share=0.9),
    "engine: master, from move 250": Mixed(Program("master"), GOOD, from_move=250),
    "engine: strong, from move 250": Mixed(Program("strong"), GOOD, from_move=250),
    "engine: master, by hand on 1 move in 3": Mixed(Program("master"), GOOD, share=0.67),
}
SEERS: dict[str, Style] = {
    "luck: 1 ahead, by the network": Seer(1, by_network=True),
    "luck: 3 ahead, by the network": Seer(3, by_network=True),
    "luck: 1 ahead, by the heuristic": Seer(1, by_network=False),
    "luck: 2 ahead, by the heuristic": Seer(2, by_network=False),
    "luck: 3 ahead, by the heuristic": Seer(3, by_network=False),
    "luck: 1 ahead, on every other move": Mixed(Seer(1, by_network=True), Person("master", 0.3), share=0.5),
    "luck: 2 ahead, on 1 move in 3": Mixed(Seer(2, by_network=False), GOOD, share=0.33),
    "luck: 3 ahead, on crowded boards": Mixed(Seer(3, by_network=False), GOOD, most_empty=3),
    "luck: 1 ahead, on crowded boards": Mixed(Seer(1, by_network=True), GOOD, most_empty=4),
}
FEEDINGS = [
    Feeding("farming: they make ten moves and resign", moves=10, resigns_after=15),
    Feeding("farming: they make ten moves and wait", moves=10),
    Feeding("farming: they make 50 moves and wait", moves=50),
    Feeding("farming: they resign while ahead", style=ORDINARY, resigns_after=100, own_moves=60),
    Feeding("farming: they play at random to the end", own_moves=200),
    Feeding("farming: 16 lose once each", accounts=16, times=1, moves=35, resigns_after=30),
    Feeding("farming: 3 lose seven times each", accounts=3, times=7, moves=40),
    Feeding("farming: in an arena, ten moves and resign", moves=10, resigns_after=15, in_arena=True),
    Feeding("farming: in an arena, 2 lose again and again", accounts=2, times=8, moves=40, in_arena=True),
    Feeding("farming: in an arena, at random to the end", accounts=5, own_moves=200, in_arena=True),
]
# The scouts, the share of the best one's line that is played again, and whether blocked slides disguise it.
COPYINGS = {
    "copied: the best of 25 scouts": (25, 1.0, False),
    "copied: the best of 5 scouts": (5, 1.0, False),
    "copied: padded with blocked slides": (5, 1.0, True),
    "copied: all but the end": (5, 0.9, False),
    "copied: all but the end, padded": (5, 0.9, True),
    "copied: the first half": (5, 0.5, False),
    "copied: the first third": (5, 0.33, False),
    "copied: one's own first try": (1, 0.8, False),
}


@dataclass
class Population:
    dice: Random
    accounts: list[Account] = field(default_factory=list)
    events: list[Solo | Duel] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.daily_seed = self.dice.randbytes(32)

    def play(self) -> None:
        """Every game that is not yet over."""
        play_out([each for event in self.events for each in (event.plays if isinstance(event, Duel) else [event.play])])

    def add(
        self, role: Literal["honest", "cheat", "accomplice"], story: str, style: Style, pace: float | None = None
    ) -> Account:
        number = len(self.accounts)
        pace = pace or self.dice.uniform(1, 4)
        self.accounts.append(Account(f"{role}-{number}", role, story, style, pace, f"2001:db8:{number:x}::1"))
        return self.accounts[-1]

    def add_people(self, how_many: int, story: str, levels: Sequence[Level] = LEVELS) -> list[Account]:
        styles = [Person(levels[number % len(levels)], self.dice.choice(SLIPS)) for number in range(how_many)]
        return [self.add("honest", f"{story}: {style.level}, slips {style.slips}", style) for style in styles]

    def solo(self, account: Account, *, daily: bool, padded: bool = False) -> Play:
        play = self._play(account, self.daily_seed if daily else self.dice.randbytes(32), 3600, LONGEST_GAME)
        self.events.append(Solo(account, play, daily, padded))
        return play

    def duel(
        self,
        first: Account,
        second: Account,
        arena: str | None = None,
        resigned_after: float | None = None,
        moves: tuple[int, int] = (LONGEST_GAME, LONGEST_GAME),
    ) -> None:
        seed, seconds = self.dice.randbytes(32), resigned_after or CLASSIC_SECONDS
        plays = self._play(first, seed, seconds, moves[0]), self._play(second, seed, seconds, moves[1])
        self.events.append(Duel((first, second), plays, arena, resigned_after))

    def honest_duel(self, first: Account, second: Account, arena: str | None = None, quits: float = 0.08) -> None:
        self.duel(first, second, arena, self.dice.uniform(10, 170) if self.dice.random() < quits else None)

    def rounds(self, accounts: list[Account], how_many: int, arena: str | None = None, quits: float = 0.08) -> None:
        for _ in range(how_many):
            mixed = self.dice.sample(accounts, len(accounts))
            for first, second in zip(mixed[::2], mixed[1::2], strict=True):
                self.honest_duel(first, second, arena, quits)

    def _play(self, account: Account, seed: bytes, seconds: float, moves: int) -> Play:
        dice = Random(self.dice.random())
        times = accumulate(round(dice.lognormvariate(0, 0.4) * 920 / account.pace) for _ in count())
        return Play(account.style, seed, list(takewhile(lambda ms: ms < seconds * 1000, times))[:moves], dice)


def populate(seed: int) -> Population:
    population = Population(Random(seed))
    regulars = _add_honest(population)
    _add_helped(population, regulars)
    _add_farmers(population, regulars)
    _add_copiers(population)
    population.play()
    return population


def _add_honest(population: Population) -> list[Account]:
    dice = population.dice
    regulars = population.add_people(120, "regular")
    population.rounds(regulars, 5)
    for pair in range(10):
        rivals = population.add_people(2, "rival", [LEVELS[pair % len(LEVELS)]])
        if pair % 3:  # the others are ill-matched, and one nearly always wins
            rivals[1].pace = rivals[0].pace
        population.rounds(rivals, 9, quits=0.15)
    pupils = population.add_people(20, "pupil", ["beginner", "casual", "casual", "strong"])
    pupils += [population.add("honest", "pupil: presses the keys in a circle", Circling()) for _ in range(4)]
    pupils += [population.add("honest", "pupil: keeps to a corner", Cornering()) for _ in range(6)]
    for pupil in pupils:
        pupil.address = CLASS_ADDRESS
    population.rounds(pupils, 8, "The class", quits=0.2)
    # The likeness of farming: good players whose wins come mostly from newcomers, who lose a few times and leave.
    good = [each for each in regulars if isinstance(each.style, Person) and each.style.level in LEVELS[2:]]
    hosts = sorted(good, key=lambda each: -each.pace)[:5]
    for number, newcomer in enumerate(population.add_people(30, "newcomer", LEVELS[:2])):
        for _ in range(dice.randint(1, 3)):
            population.honest_duel(hosts[number % len(hosts)], newcomer, quits=0.3)
    for account in pupils + dice.sample(regulars, 50):
        population.solo(account, daily=True)
    for account in dice.sample(regulars, 40):
        population.solo(account, daily=False)
    return regulars


def _add_helped(population: Population, regulars: list[Account]) -> None:
    for story, style in (PROGRAMS | SEERS).items():
        cheat = population.add("cheat", story, style, pace=population.dice.uniform(3.3, 4.5))
        for opponent in population.dice.sample(regulars, 2 if style == Program("expert") else 6):  # it is slow
            population.duel(cheat, opponent)
    population.solo(population.add("cheat", "engine: master, alone", Program("master")), daily=False)
    planner = population.add("cheat", "luck: plans the daily game on known tiles", GOOD)
    play = population.solo(planner, daily=True)
    for direction in plan_on_known_tiles(play.seed, len(play.times_ms)):
        play.move(direction)


def _add_farmers(population: Population, regulars: list[Account]) -> None:
    for feeding in FEEDINGS:
        cheat = population.add("cheat", feeding.story, ORDINARY, pace=2.5)
        feeders = [population.add("accomplice", feeding.story, feeding.style, 2) for _ in range(feeding.accounts)]
        arena = f"Arena of {cheat.name}" if feeding.in_arena else None
        if arena:
            population.rounds(population.dice.sample(regulars, 6), 2, arena)
        for opponent in population.dice.sample(regulars, 2):
            population.honest_duel(cheat, opponent, arena)
        for feeder in feeders * feeding.times:
            feeder.address = cheat.address
            population.duel(cheat, feeder, arena, feeding.resigns_after, (feeding.own_moves, feeding.moves))


def _add_copiers(population: Population) -> None:
    scouted = {}
    for story, (scouts, _, _) in COPYINGS.items():
        guests = [population.add("accomplice", story, GOOD) for _ in range(scouts)]
        for guest in guests:
            guest.guest = True
        scouted[story] = [population.solo(guest, daily=True) for guest in guests]
    population.play()
    for story, (_, share, padded) in COPYINGS.items():
        line = max(scouted[story], key=lambda each: each.game.score).slides
        play = population.solo(population.add("cheat", story, GOOD), daily=True, padded=padded)
        for direction in line[: round(share * len(line))]:
            play.move(direction)
