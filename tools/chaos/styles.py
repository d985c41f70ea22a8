"""Ways to play a duel, so that a run has every kind of ending, by socket and by REST."""

import asyncio
import random
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

import psycopg

from duel2048.client import Direction, LiveDuel, strategies
from duel2048.engine import game as engine
from duel2048.engine.board import DIRECTIONS, legal_slides
from duel2048.engine.modes import CLASSIC

SECONDS_PER_MOVE = 0.2
MASHING_CHANCE = 0.25
RACING_CHANCE = 0.02
BEAM = 8


async def slides_for(live: LiveDuel, database_url: str) -> AsyncIterator[Sequence[Direction]]:
    """Batches of slides, without end. Both players of a duel draw the same style."""
    luck = random.Random(live.duel.id).random()
    mashing_chance = MASHING_CHANCE * (1 if live.duel.mode == CLASSIC else 2)
    if luck < RACING_CHANCE and live.duel.mode == CLASSIC and live.game.seq == 0:
        with suppress(psycopg.OperationalError):
            yield await asyncio.to_thread(_way_to_2048, live.game.id, database_url)
    while True:
        await asyncio.sleep(random.uniform(0, 2 * SECONDS_PER_MOVE))
        if luck > 1 - mashing_chance:  # soon stuck, or at a low goal
            yield random.choices(DIRECTIONS, k=random.randint(1, 20))
        elif live.playing:
            yield [strategies.casual(live.game.board)]
        else:
            return


def _way_to_2048(game_id: str, database_url: str) -> Sequence[Direction]:
    """No honest player gets there in a few seconds, so this one looks the seed up in the database."""
    with psycopg.connect(database_url, connect_timeout=2) as database:
        [(seed,)] = database.execute("SELECT seed FROM games_game WHERE id = %s", [game_id])
    beam: list[tuple[engine.Game, tuple[Direction, ...]]] = [(engine.new_game(seed, in_duel=True), ())]
    while beam[0][0].status == "active":
        reached = [(engine.play(game, way)[0], (*path, way)) for game, path in beam for way in legal_slides(game.board)]
        distinct = {game.board: (game, path) for game, path in reached}.values()
        beam = sorted(distinct, key=lambda found: _promise(found[0]), reverse=True)[:BEAM]
    return beam[0][1]


def _promise(game: engine.Game) -> tuple[bool, bool, int]:
    return game.won, game.status == "active", game.score
