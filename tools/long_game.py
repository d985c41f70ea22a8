"""What a long solo game costs, on a throwaway server with Postgres: `python -m tools.long_game`.

It plays four games to each length through the API: 300 slides, then runs of undos and the same slides again, so that
every game has 200 steps to undo. Each game then takes 128 single inputs, 8 undos and 8 moves in turn, alternating
between games, and each time is the mean of 128 replies. Last, it ends the games, verifies their replays, runs `VACUUM`,
and divides the size of the three game tables, with their indexes, by all the inputs.

It exits with 1 if a long game's input takes over twice as long as a short one's, or over 16 bytes.
"""

import argparse
import json
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, TypeAlias

import httpx
import psycopg
from websockets.sync.client import connect

from duel2048.engine.board import legal_slides
from duel2048.engine.game import UNDO_LIMIT, Action, new_game, play
from duel2048.engine.replay import check
from duel2048.engine.replay_file import read_replay
from tools.stack import Cluster, exit_on_sigterm

SHORT = 500
MOST_RATIO = 2
MOST_BYTES = 16
# Chunks are smallest, and so cost most for each input, when inputs come one by one. This seals the same ones.
BATCH = 128
RUN = 8  # undos in a row, then as many moves; BATCH such inputs meet every length of the tail
TABLES = ("games_game", "games_chunk", "games_undostack")

Database: TypeAlias = psycopg.Connection[tuple[Any, ...]]
Send: TypeAlias = Callable[[str, int, Sequence[Action]], Any]


class SoloGame:
    """A game of an exact length, with a full undo stack and a tail that has just been sealed."""

    def __init__(self, api: httpx.Client, database: Database, length: int) -> None:
        self.id: str = api.post("/games").raise_for_status().json()["id"]
        ((seed,),) = database.execute("SELECT seed FROM games_game WHERE id = %s", [self.id])
        self.length, self.seq, self.slides = length, 0, surviving_slides(seed, 300 + length % 2)
        actions, luck = list(self.slides), random.Random(length)
        while room := (length - len(actions)) // 2:
            actions += self.back_and_forth(min(room, luck.randint(1, UNDO_LIMIT)))
        while self.seq < length:
            size = BATCH + (length - self.seq) % BATCH
            self.send(over_rest(api), actions[self.seq : self.seq + size])

    def back_and_forth(self, steps: int) -> list[Action]:
        undo: Action = "undo"
        return [undo] * steps + self.slides[-steps:]

    def send(self, send: Send, actions: Sequence[Action]) -> float:
        """The milliseconds until the reply."""
        started = time.perf_counter()
        reply = send(self.id, self.seq + 1, actions)
        took = (time.perf_counter() - started) * 1000
        if [step["moved"] for step in reply.get("steps", [])] != [True] * len(actions):
            raise SystemExit(f"The server did not play what was sent: {reply}")
        self.seq += len(actions)
        return took


def surviving_slides(seed: bytes, count: int) -> list[Action]:
    """Knowing the seed, a narrow search finds slides that do not end the game."""
    path: list[Action] = []
    beam = [(new_game(seed), path)]
    for _ in range(count):
        options = [(play(game, way)[0], [*path, way]) for game, path in beam for way in legal_slides(game.board)]
        beam = sorted(options, key=lambda option: -option[0].board.count(0))[:32]
    return beam[0][1]


def over_rest(api: httpx.Client) -> Send:
    return lambda game, seq, actions: api.post(f"/games/{game}/inputs", json={"seq": seq, "actions": actions}).json()


def over_socket(stack: ExitStack, url: str, token: str) -> Send:
    socket = stack.enter_context(connect(url, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None))

    def send(game: str, seq: int, actions: Sequence[Action]) -> Any:
        socket.send(json.dumps({"type": "input", "game": game, "seq": seq, "actions": actions}))
        while (frame := json.loads(socket.recv(30)))["type"] not in ("game", "error"):
            pass
        return frame

    return send


def time_inputs(route: str, send: Send, games: Sequence[SoloGame]) -> float:
    """Print what single inputs take, and give the worst ratio. Games take turns, to share any noise."""
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    for turn in range(BATCH):
        for game in games:
            action = game.back_and_forth(RUN)[turn % (2 * RUN)]
            times["undo" if action == "undo" else "move", game.length].append(game.send(send, [action]))
    ratios = []
    for kind in ("move", "undo"):
        short, long = (statistics.mean(times[kind, game.length]) for game in games[:2])
        ratios.append(long / short)
        print(f"{route:8}{kind:6}{short:9.2f} ms{long:9.2f} ms{long / short:8.2f}")
    return max(ratios)


def bytes_at_rest(api: httpx.Client, database: Database, games: Sequence[SoloGame]) -> float:
    """End the games, and divide all that their tables and indexes take on disk by their inputs."""
    for game in games:
        api.post(f"/games/{game.id}/end").raise_for_status()
        if faults := check(read_replay(api.get(f"/games/{game.id}/replay").content)):
            raise SystemExit(f"A replay does not verify: {faults}")
    database.execute("VACUUM")
    ((size,),) = database.execute("SELECT sum(pg_total_relation_size(t)) FROM unnest(%s::text[]) t", [list(TABLES)])
    inputs = sum(game.seq for game in games)
    print(f"\nAt rest: {size} bytes for {inputs} inputs, or {size / inputs:.1f} an input.")
    return float(size / inputs)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.long_game", description=__doc__)
    parser.add_argument("--inputs", type=int, default=50_000, help="the long games' length (default: 50000)")
    length: int = parser.parse_args().inputs
    if not SHORT < length <= 299_000:
        parser.error(f"--inputs must be from {SHORT + 1} to 299000")
    exit_on_sigterm()
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster(servers=1, workers=0, fsync=True, env={"DUEL2048_RATE_LIMITS": "off"}))
        database = stack.enter_context(psycopg.connect(cluster.database_url, autocommit=True))
        api = stack.enter_context(httpx.Client(base_url=f"{cluster.url}/api/v1", timeout=60, trust_env=False))
        token = api.post("/auth/guest").raise_for_status().json()["token"]
        api.headers["Authorization"] = f"Bearer {token}"
        games = [SoloGame(api, database, inputs) for inputs in (SHORT, length) * 4]
        print(f"{'Mean time at input':18}{SHORT:8}{length:12}{'ratio':>8}")
        ratio = time_inputs("REST", over_rest(api), games[:4])
        ratio = max(ratio, time_inputs("socket", over_socket(stack, cluster.servers[0].ws_url, token), games[4:]))
        size = bytes_at_rest(api, database, games)
    if ratio > MOST_RATIO or size > MOST_BYTES:
        print(f"Missed: the targets are a ratio of {MOST_RATIO} and {MOST_BYTES} bytes an input.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
