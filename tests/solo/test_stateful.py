"""Random play through the API, held against the model. Every game must then pass `verify`.

The walk depends on its seed alone, so a failure repeats. Hypothesis would vary it with the constants in the source,
and could not shrink games this long in any useful time.
"""

import copy
import json
import random
from collections import Counter

import pytest

from duel2048 import verify
from duel2048.engine.game import ACTIONS
from tests.solo.model import SLIDES, Model, legal
from tests.support.winning import SEED, start_on, winning_slides

GAMES = 18
STEPS_IN_A_GAME = 14


class SoloPlay:
    def __init__(self, player, luck, replay_file):
        self.player, self.luck, self.replay_file = player, luck, replay_file
        self.models, self.seen = [], Counter()

    def play_a_game(self, winning):
        """Random slides never reach 2048, so a `winning` game opens with slides that do."""
        self.model = Model(SEED if winning else self.luck.randbytes(32))
        self.models.append(self.model)
        self.game = start_on(self.player, self.model.seed)
        self.compare(self.game)
        if winning:
            self.send_split([*winning_slides(), *self.any_actions(0, 2)])
        steps = [self.anything, self.play_on, self.undo_and_redo, self.retry, self.skip_ahead, self.look]
        for step in self.luck.choices(steps, weights=[4, 4, 2, 3, 1, 1], k=self.luck.randint(1, STEPS_IN_A_GAME)):
            step()
        self.model.end()
        self.compare(self.player.post(f"/games/{self.game['id']}/end"))
        for back in (256, 257):  # the edge of what counts as a retry
            if back <= self.seq:
                self.send(self.seq - back + 1, [self.model.actions[-back]])
        self.look()

    def anything(self):
        self.send(self.seq + 1, self.any_actions(1, 12))

    def play_on(self):
        """A run of actions that the rules allow."""
        ahead, length = copy.deepcopy(self.model), self.seq + self.luck.choice([5, 40, 300])
        wanted = [*SLIDES, "continue", *["undo"] * self.luck.choice([0, 1, 3])]
        while ahead.status != "finished" and len(ahead.actions) < length:
            ahead.play(self.luck.choice([action for action in wanted if not ahead.refusal(action)]))
        self.send_split(ahead.actions[self.seq :])

    def undo_and_redo(self):
        count = self.luck.choice([1, 2, 30, 199, 201])
        again = self.model.actions[-count:][: self.luck.randint(0, count)]
        self.send_split(["continue"] * (self.model.status == "paused") + ["undo"] * count + again)

    def retry(self):
        """What follows the repeated part is new if it is past the end, and else most likely a conflict."""
        first = max(0, self.seq - self.luck.randint(1, self.luck.choice([10, 300])))
        actions = self.model.actions[first : first + self.luck.randint(1, 254)] + self.any_actions(0, 2)
        self.send(first + 1, actions or ["left"])

    def skip_ahead(self):
        self.send(self.seq + self.luck.choice([2, 300]), self.any_actions(1, 2))

    def look(self):
        self.compare(self.player.get(f"/games/{self.game['id']}"))
        if self.model.won or self.model.status == "finished":
            self.verify()
        else:
            self.player.get(f"/games/{self.game['id']}/replay", expect="not_finished")

    @property
    def seq(self):
        return len(self.model.actions)

    def any_actions(self, fewest, most):
        return self.luck.choices(ACTIONS, k=self.luck.randint(fewest, most))

    def send_split(self, actions):
        """In batches of any size, up to the first that is not played whole."""
        while actions:
            size = self.luck.randint(1, self.luck.choice([3, 256, 256]))
            batch, actions, before = actions[:size], actions[size:], self.seq
            self.send(before + 1, batch)
            if self.seq < before + len(batch):
                return

    def send(self, seq, actions):
        due = self.model.send(seq, actions)
        if isinstance(due, str):
            reply = self.player.send(self.game, *actions, seq=seq, expect=due)
            self.seen[due] += 1
        else:
            reply = self.player.send(self.game, *actions, seq=seq, expect=200)
            assert (reply["steps"], reply["stopped"]) == due
            self.seen.update(step["action"] for step in reply["steps"])
            self.seen["stopped" if reply["stopped"] else "whole" if reply["steps"] else "retry"] += 1
        self.compare(reply["game"])

    def compare(self, game):
        due = self.model.shown()
        assert {field: game[field] for field in due} == due

    def verify(self):
        replay = self.player.get(f"/games/{self.game['id']}/replay")
        assert (replay["actions"], replay["score"]) == (self.model.actions, self.model.score)
        self.replay_file.write_text(json.dumps(replay))
        assert verify.main([str(self.replay_file)]) == 0
        self.seen[self.model.shown()["result"] or "unfinished win"] += 1
        self.seen["stuck after a win"] += self.model.won and not legal(self.model.board)


@pytest.mark.parametrize("seed", [2048, 4096])
def test_any_play_agrees_with_the_model_and_verifies(ada, tmp_path, seed):
    play = SoloPlay(ada, random.Random(seed), tmp_path / "replay.json")
    for number in range(GAMES):
        play.play_a_game(winning=number % 3 == 0)

    stats = ada.get("/me")["stats"]
    played = [model for model in play.models if model.shown()["moves"]]
    assert (stats["games"], stats["wins"]) == (len(played), sum(model.won for model in played))
    assert stats["best_score"] >= max(model.score for model in play.models)
    # A walk that never met some case would prove nothing about it.
    inputs = {"undo", "continue", "retry", "stopped"}
    refusals = {"seq_conflict", "seq_gap", "game_over", "paused", "nothing_to_undo", "not_paused"}
    endings = {"won", "lost", "abandoned", "unfinished win", "stuck after a win"}
    assert inputs | refusals | endings <= set(+play.seen)
