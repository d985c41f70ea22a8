"""Two bots duel on a throwaway server, in this terminal: make demo"""

import argparse
import asyncio
import sys

from duel2048.client import Bot, Client, strategies
from duel2048.client.command import INTERRUPTED, parse_count, parse_pace
from duel2048.client.errors import ClientError
from duel2048.client.pacing import Pace
from duel2048.client.screens import screen_for_stdout
from duel2048.engine.modes import CLASSIC, MODES
from tools.stack import Embedded, StackError, exit_on_sigterm


async def duel(url: str, duels: int, pace: Pace, mode: str) -> None:
    async with Client(url) as host, Client(url) as guest, screen_for_stdout() as screen:
        expert = Bot(host, strategies.expert, pace=pace, screen=screen)
        strong = Bot(guest, strategies.strong, pace=pace, screen=screen)
        await expert.sign_up("expert")
        await strong.sign_up("strong")
        invite = await host.create_invite(mode=mode)
        first = await guest.accept_invite(invite.code, size=invite.rules.size)
        await asyncio.gather(expert.play_series(first, duels=duels), strong.play_series(first, duels=duels))


def main() -> int:
    parser = argparse.ArgumentParser(prog="make demo", description=__doc__)
    parser.add_argument("--duels", metavar="N", type=parse_count, default=1)
    parser.add_argument("--pace", type=parse_pace, default="full", help="full, human, or moves per second")
    parser.add_argument("--mode", choices=MODES, default=CLASSIC)
    parser.add_argument("--seconds", type=parse_count, default=180, help="a classic duel's length")
    options = parser.parse_args()
    exit_on_sigterm()
    print("Starting a server...", flush=True)
    try:
        with Embedded(env={"DUEL2048_DUEL_SECONDS": str(options.seconds)}) as server:
            asyncio.run(duel(server.url, options.duels, options.pace, options.mode))
    except KeyboardInterrupt:
        return INTERRUPTED
    except (ClientError, StackError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
