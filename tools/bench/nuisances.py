"""Costly things that one visitor can do. Each is set up first, and gives what runs until it is cancelled."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from itertools import cycle, islice
from typing import Any, TypeAlias

import msgspec

from duel2048.common import clock
from duel2048.common.limits import LIMITS
from duel2048.engine import game as engine
from duel2048.engine.board import DIRECTIONS
from duel2048.engine.rules import SOLO
from duel2048.games import log, store
from duel2048.games.models import Chunk
from tools.bench import arena_fixtures, fixtures
from tools.bench.http import Http
from tools.bench.rig import Rig
from tools.bench.wire import Wire

Running: TypeAlias = Coroutine[Any, Any, None]
# From the rig, the visitor's address, and the part of the full size to use.
Nuisance: TypeAlias = Callable[[Rig, str, float], Awaitable[Running]]

_SLIDES = list(islice(cycle(DIRECTIONS), LIMITS.actions_per_input))


async def ask_for_tables(rig: Rig, address: str, scale: float) -> Running:
    rows = await rig.in_thread("Filling an arena", lambda: arena_fixtures.fill_arena(round(5000 * scale)))
    http, path = Http(rig.port, address), f"/api/v1/arenas/{rows[0].arena_id}/standings.csv"

    async def keep_asking() -> None:
        while True:
            replies = await asyncio.gather(*(http.ask("GET", path, None) for _ in range(100)), asyncio.sleep(1))
            rig.report.fault("the table was not found", sum(reply[0] == 404 for reply in replies if reply))

    return keep_asking()


async def ask_for_replays(rig: Rig, address: str, scale: float) -> Running:
    game = await rig.in_thread("Storing a long game", lambda: _store_long_game(round(LIMITS.game_inputs * scale)))
    http, path = Http(rig.port, address), f"/api/v1/games/{game}/replay"

    async def ask_and_hang_up() -> None:
        for _ in range(21):
            await asyncio.gather(*(http.hang_up_on(path, after=0.1) for _ in range(round(100 * scale))))

    return ask_and_hang_up()


def _store_long_game(inputs: int) -> str:
    """Won and unfinished, so its replay must work out every tile. The row's board is left as it was at the win."""
    rules = SOLO._replace(size=8)
    row = store.new_row(fixtures.make_users(1)[0], store.new_seed(), clock.now(), rules=rules)
    game, slides = engine.new_game(bytes(row.seed), rules=rules), cycle(DIRECTIONS)
    actions: list[engine.Action] = []
    while not game.won:
        actions.append(next(slides))
        game, _ = engine.play(game, actions[-1])
    actions += ["continue", *islice(slides, max(0, inputs - len(actions) - 1))]
    packed = [log.pack(action, number) for number, action in enumerate(actions)]
    ends = range(log.TAIL_INPUTS, len(packed) + 1, log.TAIL_INPUTS)
    row.won, row.seq, row.board, row.tail = True, len(packed), game.board, b"".join(packed[ends[-1] :])
    row.save()
    chunks = (Chunk(game=row, last_seq=end, inputs=b"".join(packed[end - log.TAIL_INPUTS : end])) for end in ends)
    Chunk.objects.bulk_create(chunks, fixtures.BATCH)
    return str(row.id)


class _Game(msgspec.Struct):
    id: str
    seq: int
    status: str


class _Reply(msgspec.Struct):
    type: str
    game: _Game | None = None


class _Flooder(Wire):
    """Sends a frame of as many actions as it may hold, as soon as the last is answered."""

    def play_on(self, game: _Game) -> None:
        self._game, actions = game, ["continue"] if game.status == "paused" else _SLIDES
        self.send(msgspec.json.encode({"type": "input", "game": game.id, "seq": game.seq + 1, "actions": actions}))

    def received(self, text: bytes) -> None:
        if text.startswith((b'{"type":"game"', b'{"type":"error"')):
            self.play_on(msgspec.json.decode(text, type=_Reply).game or self._game)


def send_full_frames(guests: int) -> Nuisance:
    async def set_up(rig: Rig, address: str, scale: float) -> Running:
        http, flooders = Http(rig.port, address), []
        for _ in range(guests):
            token = await _new_guest(http)
            for _ in range(max(1, round(LIMITS.sockets_per_account * scale))):
                game = msgspec.json.decode(await http.call("POST", "/games", token, b'{"size":8}'), type=_Game)
                flooders.append((flooder := _Flooder(), game))
                await flooder.open(rig.port, token, address)

        async def flood() -> None:
            try:
                for flooder, game in flooders:
                    flooder.play_on(game)
                await asyncio.Event().wait()
            finally:
                for flooder, _ in flooders:
                    flooder.close()

        return flood()

    return set_up


class _Repeater(Wire):
    frame = b""

    def received(self, text: bytes) -> None:
        if text.startswith((b'{"type":"game"', b'{"type":"error"')):
            self.send(self.frame)


async def send_undos(rig: Rig, address: str, scale: float) -> Running:
    """An undo needs a thread. Each guest sends one as soon as the last is answered, by REST and on four sockets."""
    http, undo, games, sockets = Http(rig.port, address), {"seq": 1, "actions": ["undo"]}, {}, []
    for _ in range(round(100 * scale)):
        token = await _new_guest(http)
        games[token] = msgspec.json.decode(await http.call("POST", "/games", token), type=_Game).id
        for _ in range(4):
            sockets.append(socket := _Repeater())
            socket.frame = msgspec.json.encode({"type": "input", "game": games[token], **undo})
            await socket.open(rig.port, token, address)

    async def by_rest(token: str) -> None:
        while True:
            status, _ = await http.ask("POST", f"/api/v1/games/{games[token]}/inputs", token, msgspec.json.encode(undo))
            await asyncio.sleep(status == 429)

    async def flood() -> None:
        try:
            for socket in sockets:
                socket.send(socket.frame)
            await asyncio.gather(*map(by_rest, games))
        finally:
            for socket in sockets:
                socket.close()

    return flood()


async def occupy_the_house(rig: Rig, address: str, scale: float) -> Running:
    http, wanted = Http(rig.port, address), b'{"house":"expert","rules":{"seconds":3600}}'
    for _ in range(round(LIMITS.house_duels * scale)):
        token = await _new_guest(http)
        status, duel = await http.ask("POST", "/api/v1/duels", token, wanted)
        if status == 201:
            await http.call("POST", f"/duels/{msgspec.json.decode(duel)['id']}/ready", token)
    return asyncio.sleep(0)


async def _new_guest(http: Http) -> str:
    return str(msgspec.json.decode(await http.call("POST", "/auth/guest", None))["token"])
