"""The fast path, on either database, against the plain one."""

import asyncio
import random
from datetime import timedelta
from uuid import UUID

import pytest
from django.db import connection, transaction
from django.utils import timezone
from msgspec import to_builtins

from duel2048.common.database.batching import LARGEST_BATCH
from duel2048.common.database.postgres import AsyncPostgres
from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.errors import Refused
from duel2048.engine.board import DIRECTIONS
from duel2048.games import log
from duel2048.games.models import Chunk, Game
from duel2048.games.store import new_row, stop_telling_ahead
from duel2048.play import moves, plain
from duel2048.play.moves import FastPath
from duel2048.play.rules import Inputs
from duel2048.play.writer import WRITE_IN_POSTGRES
from tests.support.scenes import invite_duel
from tests.support.winning import SEED, winning_slides

pytestmark = pytest.mark.django_db(transaction=True)
PER_GAME = ("id", "player", "created_at", "last_input_at", "finished_at", "elapsed_ms")


class Process:
    """One server's fast path, driven from the test's own thread."""

    def __init__(self, runner):
        self.run, self.events = runner.run, []
        self.path = runner.run(self._start())

    async def _start(self):
        return FastPath(self.events.extend)

    def submit(self, game, *actions, seq=1):
        return self.run(self.path.submit(game.id, game.player_id, Inputs(seq, list(actions))))


@pytest.fixture
def process(settings):
    settings.COUNTDOWN_SECONDS = settings.PACE = 0
    with asyncio.Runner() as runner:
        process = Process(runner)
        yield process
        runner.run(process.path.close())


@pytest.fixture
def duel_games(process, ada, bob):
    path = f"/duels/{invite_duel(ada, bob)['id']}/ready"
    ids = [player.post(path)["game"]["id"] for player in (ada, bob)]
    Game.objects.update(seed=SEED, board=new_row(ada.user, SEED, timezone.now()).board)
    return [Game.objects.get(id=UUID(game_id)) for game_id in ids]


@pytest.fixture
def solo_games(ada):
    return Game.objects.bulk_create(new_row(ada.user, SEED, timezone.now()) for _ in range(2))


def answer(submit, *args):
    try:
        reply = to_builtins(submit(*args))
    except Refused as refusal:
        reply = to_builtins(refusal.problem())
    for field in PER_GAME:
        del reply["game"][field]
    return reply


@pytest.mark.parametrize("kind", ["duel_games", "solo_games"])
def test_both_paths_give_the_same_replies_and_store_the_same(request, process, kind):
    quick, slow = request.getfixturevalue(kind)
    chance, line, sent = random.Random(1), list(winning_slides()[:600]), []
    while len(sent) < len(line):
        seq = len(sent) + 1
        actions = line[len(sent) :][: chance.choice([1, 1, 1, 3, 40])]
        detours = [
            Inputs(seq + 1, actions),
            Inputs(max(1, seq - 2), sent[-2:] or ["undo"]),
            Inputs(seq, ["continue"]),
            *([Inputs(seq - 1, [next(way for way in DIRECTIONS if way != sent[-1])])] if sent else []),
        ]
        for inputs in [chance.choice(detours), Inputs(seq, actions)]:

            def either(inputs=inputs):
                fast = process.submit(quick, *inputs.actions, seq=inputs.seq)
                return fast or plain.submit(quick.id, quick.player_id, inputs)

            assert answer(either) == answer(plain.submit, slow.id, slow.player_id, inputs)
        sent += actions
    assert len(process.events) > 30
    undo_all = Inputs(len(sent) + 1, ["undo"] * 256)
    assert answer(plain.submit, quick.id, quick.player_id, undo_all) == answer(
        plain.submit, slow.id, slow.player_id, undo_all
    )
    stored = [[entry.action for entry in log.read(Game.objects.get(id=game.id))] for game in (quick, slow)]
    assert stored[0] == stored[1]
    assert stored[0][: len(line)] == line


def test_a_stale_cache_writes_nothing(process, duel_games):
    game = duel_games[0]
    assert process.submit(game, "left")
    plain.submit(game.id, game.player_id, Inputs(2, ["down"]))
    assert process.submit(game, "up", seq=2) is None
    assert [entry.action for entry in log.read(Game.objects.get(id=game.id))] == ["left", "down"]


def test_a_stale_cache_refuses_nothing(process, duel_games):
    game = duel_games[0]
    process.submit(game, "left")
    plain.submit(game.id, game.player_id, Inputs(2, ["down"]))
    assert process.submit(game, "up", seq=3).game.seq == 3


def test_the_databases_deadline_holds_whatever_the_cache_says(process, duel_games):
    process.submit(duel_games[0], "left")
    Game.objects.update(ends_at=timezone.now() - timedelta(milliseconds=1))
    assert process.submit(duel_games[0], "down", seq=2) is None
    assert Game.objects.get(id=duel_games[0].id).seq == 1


def test_a_game_ended_elsewhere_takes_no_more(process, solo_games, ada):
    process.submit(solo_games[0], "left")
    ada.post(f"/games/{solo_games[0].id}/end")
    assert process.submit(solo_games[0], "down", seq=2) is None


@pytest.mark.postgres
def test_a_locked_row_is_skipped_and_the_rest_of_its_batch_is_written(process, duel_games):
    async def both():
        return await asyncio.gather(
            *(process.path.submit(game.id, game.player_id, Inputs(1, ["left"])) for game in duel_games)
        )

    with transaction.atomic():
        Game.objects.select_for_update().get(id=duel_games[0].id)
        held, free = process.run(both())
    assert (held, free.game.seq) == (None, 1)


def test_of_two_moves_for_one_number_in_one_batch_one_is_written(process, duel_games):
    game = duel_games[0]

    async def both():
        return await asyncio.gather(
            *(process.path.submit(game.id, game.player_id, Inputs(1, [way])) for way in ("left", "up"))
        )

    (written,) = filter(None, process.run(both()))
    assert [entry.action for entry in log.read(Game.objects.get(id=game.id))] == [written.steps[0].action]


@pytest.mark.postgres
def test_the_writer_reconnects(process, duel_games):
    process.submit(duel_games[0], "left")
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND query LIKE '%%json_to_recordset%%' AND pid <> pg_backend_pid()"
        )
        assert cursor.fetchall() == [(True,)]
    assert process.submit(duel_games[0], "down", seq=2).game.seq == 2


def test_the_largest_batch_is_written(process, ada):
    games = Game.objects.bulk_create(new_row(ada.user, SEED, timezone.now()) for _ in range(LARGEST_BATCH))

    async def all_at_once():
        return await asyncio.gather(*(process.path.submit(game.id, ada.user.id, Inputs(1, ["left"])) for game in games))

    assert all(process.run(all_at_once()))
    assert Game.objects.filter(seq=1).count() == LARGEST_BATCH


def test_a_tail_is_sealed_with_its_move_or_neither_is_stored(process, duel_games):
    line = list(winning_slides()[: log.TAIL_INPUTS])
    Chunk.objects.create(game=duel_games[0], last_seq=len(line), inputs=b"in the way")

    async def both():
        return await asyncio.gather(
            *(process.path.submit(game.id, game.player_id, Inputs(1, line)) for game in duel_games)
        )

    assert [bool(played) for played in process.run(both())] == [False, True]
    rejected, sealed = (Game.objects.get(id=game.id) for game in duel_games)
    assert (rejected.seq, bytes(sealed.tail), [entry.action for entry in log.read(sealed)]) == (0, b"", line)


@pytest.mark.postgres
def test_a_row_that_postgres_rejects_is_logged_and_the_rest_of_its_batch_is_written(process, ada, caplog):
    games = Game.objects.bulk_create(new_row(ada.user, SEED, timezone.now()) for _ in range(5))
    bad, move = games[3], Inputs(1, ["left", "right"])
    Game.objects.filter(id=bad.id).update(moves=2**31 - 1)  # one more overflows the column

    async def all_at_once():
        return await asyncio.gather(*(process.path.submit(game.id, ada.user.id, move) for game in games))

    assert [bool(played) for played in process.run(all_at_once())] == [True, True, True, False, True]
    assert [Game.objects.get(id=game.id).seq for game in games] == [2, 2, 2, 0, 2]
    (record,) = caplog.records
    assert (record.levelname, str(bad.id) in record.message, "out of range" in caplog.text) == ("ERROR", True, True)


@pytest.mark.postgres
def test_a_move_waits_no_longer_than_the_watchdog(process, solo_games, monkeypatch, request):
    """One move is in the statement that hangs, one waits for the next, and one comes afterwards."""
    monkeypatch.setattr(moves, "fast_path", process.path)
    request.addfinalizer(WATCHDOG.mark_up)
    writer = process.path.writer

    def move(game):
        return asyncio.create_task(moves.submit(game.id, game.player_id, Inputs(1, ["left"])))

    async def outcomes():
        submitted, thawed, write = asyncio.Queue(), asyncio.Event(), writer.write

        async def frozen(postgres, statement, parameters, fetch=AsyncPostgres.fetch):
            if statement != WRITE_IN_POSTGRES:
                return await fetch(postgres, statement, parameters)
            await thawed.wait()
            return [([],)]

        monkeypatch.setattr(AsyncPostgres, "fetch", frozen)
        monkeypatch.setattr(writer, "write", lambda change: submitted.put_nowait(change) or write(change))
        waiting = []
        for game in solo_games[:2]:
            waiting.append(move(game))
            await submitted.get()
        WATCHDOG.mark_down()
        refusals = await asyncio.gather(*waiting, move(solo_games[0]), return_exceptions=True)
        thawed.set()
        return refusals

    assert [refusal.code for refusal in process.run(outcomes())] == ["unavailable"] * 3


def test_a_cached_game_tells_no_more_tiles_once_its_player_is_a_bot(process, duel_games):
    game = duel_games[0]
    assert len(process.submit(game, "left").game.ahead) == 3
    stop_telling_ahead(game.player_id)
    assert process.submit(game, "down", seq=2) is None
    assert process.submit(game, "down", seq=2).game.ahead == ()
