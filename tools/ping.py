"""What distance from the server costs a player, in each SDK: `python -m tools.ping`.

The player looks at each new tile, thinks, and moves. All four play at once on a throwaway server, each through a
loopback proxy of their own.
"""

import argparse
import asyncio
import time
from contextlib import closing
from pathlib import Path

from duel2048.client import Client
from tools.stack import Embedded, exit_on_sigterm, find_program
from tools.stack.link import Link

THINK_SECONDS = 0.3
JITTER_SHARE = 0.1  # of the round trip, on each way
LEAST_RATIO = 0.97
PREFERRED = ("down", "left", "right", "up")
NODE_PLAYER = Path(__file__).with_name("ping_player.mjs")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.ping", description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="how long each plays")
    parser.add_argument("--round-trip", type=int, default=250, metavar="MS", help="of the far players")
    parser.add_argument("--tiles-ahead", default="3", help="the server's DUEL2048_TILES_AHEAD")
    options = parser.parse_args()
    exit_on_sigterm()
    with Embedded(env={"DUEL2048_TILES_AHEAD": options.tiles_ahead, "DUEL2048_RATE_LIMITS": "off"}) as server:
        asyncio.run(_compare(server.url, options.round_trip, options.seconds))


async def _compare(url: str, far_ms: int, seconds: int) -> None:
    async def report(sdk: str) -> None:
        near, far = await asyncio.gather(*(_measure(url, sdk, ms / 1000, seconds) for ms in (0, far_ms)))
        rates = f"{near:.0f} moves a minute at 0 ms, {far:.0f} at {far_ms} ms"
        print(f"{sdk}: {rates}. Ratio {far / near:.3f}, target {LEAST_RATIO}.")

    await asyncio.gather(report("Python"), report("JavaScript"))


async def _measure(url: str, sdk: str, round_trip: float, seconds: int) -> float:
    """Moves a minute, counting those that the server stored. The opponent makes none."""
    async with Client(url) as player, Client(url) as opponent:
        await player.guest()
        await opponent.guest()
        # A board this large does not get stuck.
        invite = await opponent.create_invite(rules={"size": 6, "seconds": seconds + 60})
        duel = await player.accept_invite(invite.code, size=6)
        await opponent.ready(duel.id)
        play = _play_in_python if sdk == "Python" else _play_in_node
        with closing(Link(url, round_trip, round_trip * JITTER_SHARE)) as link:
            elapsed = await play(link.url, player.token or "", duel.id, seconds)
        stored = (await player.duel(duel.id)).game
        assert stored
        return 60 * stored.moves / elapsed


async def _play_in_python(url: str, token: str, duel_id: str, seconds: int) -> float:
    """The seconds until the last move's tile was seen."""
    async with Client(url, token) as client, client.join(duel_id) as live:
        await live.ready()
        started = time.monotonic()
        while time.monotonic() - started < seconds:
            await asyncio.sleep(THINK_SECONDS)
            await live.slide(min(live.view.legal, key=PREFERRED.index))
        return time.monotonic() - started


async def _play_in_node(url: str, token: str, duel_id: str, seconds: int) -> float:
    command = str(find_program("node")), "--experimental-websocket", "--no-warnings", str(NODE_PLAYER)
    arguments = url, token, duel_id, str(seconds), str(THINK_SECONDS)
    node = await asyncio.create_subprocess_exec(*command, *arguments, stdout=asyncio.subprocess.PIPE)
    return float((await node.communicate())[0])


if __name__ == "__main__":
    main()
