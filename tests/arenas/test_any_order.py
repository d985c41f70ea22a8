"""Whatever the order of endings, voids and bans, the standings equal a recount from the duels."""

import random
from datetime import timedelta
from uuid import UUID

import pytest

from duel2048.moderation.acts.players import end_timed_bans
from duel2048.moderation.acts.results import set_voided
from tests.support.arenas import begin, counted, create, every, join, recount, sweep
from tests.support.bans import ban, warrant

STEPS = 50


class Story:
    def __init__(self, clock, host, players, seed):
        self.clock, self.host, self.players, self.dice = clock, host, players, random.Random(seed)
        self.arena = create(host, minutes=720)
        self.banned = {}  # to whether the ban runs out by itself
        self.join(players)

    def free(self):
        return [player for player in self.players if player not in self.banned]

    def join(self, players):
        """One after another, since ids break ties and are not seeded."""
        for player in players:
            self.clock.advance(0.001)
            join(self.arena, player)

    def duels(self, *statuses):
        ids = [player.id for player in self.players]
        found = [duel for duel in every(self.host, f"/arenas/{self.arena['id']}/duels") if duel["status"] in statuses]
        return sorted(found, key=lambda duel: (duel["ready_by"], ids.index(duel["players"][0]["user"]["id"])))

    def some_duel(self, *statuses):
        duels = self.duels(*statuses)
        return self.dice.choice(duels) if duels else None

    def pair(self):
        self.join(self.dice.sample(self.free(), len(self.free())))
        sweep(self.clock)
        for duel in self.duels("waiting"):
            if self.dice.random() < 0.9:
                begin(duel, self.players, self.dice.choices([0, 100], k=2), self.dice.choice([0, 10, 10, 10]))

    def resign(self):
        """The later of the two nearly always loses, so that there are streaks."""
        if duel := self.some_duel("waiting", "active"):
            sides = [player for player in self.players if player.id in {s["user"]["id"] for s in duel["players"]}]
            sides[self.dice.random() < 0.85].post(f"/duels/{duel['id']}/resign")

    def run_out(self):
        sweep(self.clock, 200)
        end_timed_bans()
        self.banned = {player: timed for player, timed in self.banned.items() if not timed}

    def void(self):
        if duel := self.some_duel("finished"):
            set_voided(warrant(), UUID(duel["id"]), voided=not duel["voided"])

    def ban(self):
        if self.banned and self.dice.random() < 0.6:
            ban(self.banned.popitem()[0], None)
        elif self.free():
            player, timed = self.dice.choice(self.free()), self.dice.random() < 0.5
            ban(player, self.clock.now() + timedelta(seconds=199 if timed else 10**6))
            self.banned[player] = timed


@pytest.mark.parametrize("seed", range(4))
def test_standings_equal_a_recount(clock, host, new_player, seed):
    story = Story(clock, host, [new_player() for _ in range(6)], seed)
    steps = {story.pair: 4, story.resign: 7, story.run_out: 1, story.void: 3, story.ban: 2}
    for step in story.dice.choices(list(steps), list(steps.values()), k=STEPS):
        step()
        assert counted(host, story.arena) == recount(host, story.arena, [player.id for player in story.free()])
    assert len(story.duels("finished")) >= 5
