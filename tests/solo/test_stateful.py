"""Random play through the API, held against the model. Every game must then pass `verify`."""

import copy
import json
import random
from collections import Counter

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from duel2048 import verify
from tests.solo.model import SLIDES, Model, legal
from tests.support.players import Player
from tests.support.winning import SEED, start_on, winning_slides

ANY_ACTION = st.sampled_from([*SLIDES, "undo", "continue"])
SPLITS = st.lists(st.integers(1, 256), min_size=1, max_size=5)


class SoloPlay(RuleBasedStateMachine):
    def __init__(self, replay_file, seen):
        super().__init__()
        self.replay_file, self.seen = replay_file, seen
        self.player, self.models = Player.create(), []

    @initialize(game_seed=st.binary(min_size=32, max_size=32), short_of_win=st.none() | st.integers(0, 3))
    def start(self, game_seed, short_of_win):
        """Random slides never reach 2048, so some games begin with slides that nearly do."""
        self.model = Model(game_seed if short_of_win is None else SEED)
        self.models.append(self.model)
        self.game = start_on(self.player, self.model.seed)
        self.compare(self.game)
        if short_of_win is not None:
            self.send_split(list(winning_slides()[: -short_of_win or None]), [256])

    @precondition(lambda self: self.model.status == "finished")
    @rule(game_seed=st.binary(min_size=32, max_size=32), short_of_win=st.none() | st.integers(0, 3))
    def start_another(self, game_seed, short_of_win):
        self.verify()
        self.start(game_seed, short_of_win)

    @rule(actions=st.lists(ANY_ACTION, min_size=1, max_size=12))
    def anything(self, actions):
        self.send(self.seq + 1, actions)

    @rule(count=st.integers(1, 400), undo_weight=st.sampled_from([0, 1, 3]), luck=st.integers(), splits=SPLITS)
    def play_on(self, count, undo_weight, luck, splits):
        """A run of actions that the rules allow, cut into batches anywhere."""
        ahead, choose = copy.deepcopy(self.model), random.Random(luck).choice
        while ahead.status != "finished" and len(ahead.actions) < self.seq + count:
            wanted = [*SLIDES, "continue", *["undo"] * undo_weight]
            ahead.play(choose([action for action in wanted if not ahead.refusal(action)]))
        self.send_split(ahead.actions[self.seq :], splits)

    @rule(count=st.sampled_from([1, 2, 127, 199, 200, 201]), redo=st.booleans(), splits=SPLITS)
    def undo(self, count, redo, splits):
        before = self.model.actions[-count:]
        if self.model.status == "paused":
            self.send(self.seq + 1, ["continue"])
        self.send_split(["undo"] * count, splits)
        if redo and before:
            self.send_split(before, splits)

    @rule(
        back=st.integers(1, 20) | st.integers(250, 260),
        count=st.integers(1, 256),
        more=st.lists(ANY_ACTION, max_size=3),
    )
    def retry(self, back, count, more):
        """What follows the repeated part is new if it is past the end, and else most likely a conflict."""
        first = max(0, self.seq - back)
        if actions := (self.model.actions[first : first + count] + more)[:256]:
            self.send(first + 1, actions)

    @rule(gap=st.integers(1, 300), action=ANY_ACTION)
    def skip_ahead(self, gap, action):
        self.send(self.seq + 1 + gap, [action])

    @rule(really=st.integers(0, 3))
    def look_or_end(self, really):
        if really == 3:
            self.end()
        self.compare(self.player.get(f"/games/{self.game['id']}"))
        if self.model.won or self.model.status == "finished":
            self.verify()
        else:
            self.player.get(f"/games/{self.game['id']}/replay", expect="not_finished")

    def teardown(self):
        if not self.models:
            return
        self.end()
        self.verify()
        stats = self.player.get("/me")["stats"]
        assert stats["games"] == len(self.models)
        assert stats["wins"] == sum(model.won for model in self.models)
        assert stats["best_score"] >= max(model.score for model in self.models)

    @property
    def seq(self):
        return len(self.model.actions)

    def end(self):
        self.model.end()
        self.compare(self.player.post(f"/games/{self.game['id']}/end"))

    def send_split(self, actions, splits):
        # After a few small batches the rest go whole, to bound the number of requests.
        for size in [*splits, 256, 256, 256, 256, 256]:
            batch, actions = actions[:size], actions[size:]
            if batch:
                self.send(self.seq + 1, batch)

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


@pytest.mark.django_db
def test_any_play_agrees_with_the_model_and_verifies(tmp_path):
    seen = Counter()
    limits = settings(
        max_examples=40,
        stateful_step_count=25,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )

    @seed(2048)
    def machine():
        return SoloPlay(tmp_path / "replay.json", seen)

    run_state_machine_as_test(machine, settings=limits)

    # A run that met none of some case would prove nothing about it.
    cases = {
        "undo",
        "continue",
        "retry",
        "stopped",
        "won",
        "lost",
        "abandoned",
        "unfinished win",
        "stuck after a win",
    }
    codes = {"seq_conflict", "seq_gap", "game_over", "paused", "nothing_to_undo", "not_paused"}
    assert cases | codes <= set(+seen)
