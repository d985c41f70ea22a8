"""Where a bot shows its duels: nowhere, as plain lines, or live in a terminal."""

import asyncio
import sys
from typing import Self

from rich.console import Console
from rich.live import Live

from duel2048.client.drawing import draw
from duel2048.client.live import LiveDuel
from duel2048.client.wording import clock_face, one_line, standing


class Screen:
    """Shows nothing. The others are used in `async with`, which keeps them up to date."""

    refresh_seconds = 10.0

    def __init__(self) -> None:
        self.shown: list[LiveDuel] = []  # one duel, from each side of it that is played here

    def say(self, text: str) -> None: ...

    def refresh(self) -> None: ...

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._keep_fresh())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()

    async def _keep_fresh(self) -> None:
        while True:
            await asyncio.sleep(self.refresh_seconds)
            try:
                self.refresh()
            except BrokenPipeError:
                return  # nobody is reading; the next `say` ends the program


class Lines(Screen):
    """For a pipe or a log: the news, and the scores every ten seconds."""

    def say(self, text: str) -> None:
        print(one_line(text), flush=True)

    def refresh(self) -> None:
        for live in self.shown[:1]:
            if live.connection.reconnecting:
                self.say("Reconnecting...")
            elif live.duel.status == "active":
                self.say(f"{clock_face(live.seconds_left or 0)} {' v '.join(map(standing, live.duel.players))}")


class Terminal(Screen):
    """The board, both scores and the clock, redrawn in place under the news."""

    refresh_seconds = 0.1

    def __init__(self, console: Console) -> None:
        super().__init__()
        self._live = Live("", console=console, auto_refresh=False, redirect_stderr=False)

    def say(self, text: str) -> None:
        self.refresh()
        self._live.console.out(one_line(text), highlight=False)

    def refresh(self) -> None:
        self._live.update(draw(self.shown, self._live.console.size), refresh=True)

    async def __aenter__(self) -> Self:
        self._live.start()
        return await super().__aenter__()

    async def __aexit__(self, *_: object) -> None:
        await super().__aexit__()
        self.refresh()
        self._live.stop()


def screen_for_stdout() -> Screen:
    console = Console()
    return Terminal(console) if sys.stdout.isatty() and not console.is_dumb_terminal else Lines()
