"""Where a bot shows its duels: nowhere, as plain lines, or live in a terminal."""

import asyncio
import math
import sys
from collections.abc import Sequence
from typing import Self

from rich.console import Console, ConsoleDimensions, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from duel2048.client.board import Board
from duel2048.client.live import LiveDuel
from duel2048.client.values import Player
from duel2048.client.wording import clock_face, name, one_line, standing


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


CELL_WIDTH = 7
NARROWEST_PANEL = 28
GAP = 4
LINES_BESIDE_BOARD = 10
# Of the 256 standard colours, for an empty cell and then each power of two.
_BACKGROUNDS = (236, 254, 223, 216, 209, 203, 167, 229, 228, 227, 221, 214)


def draw(sides: Sequence[LiveDuel], size: ConsoleDimensions) -> RenderableType:
    """The first side's view of the duel, with the board of every side given."""
    if not sides:
        return ""
    live = sides[0]
    boards = {side.me.user.id: side.game.board for side in sides if side.duel.id == live.duel.id}
    width = max(NARROWEST_PANEL, live.duel.rules.size * CELL_WIDTH)
    side_by_side = size.width >= 2 * width + GAP
    tall = side_by_side and size.height >= 3 * live.duel.rules.size + LINES_BESIDE_BOARD
    panels = []
    for player in sorted(live.duel.players, key=lambda player: (player.user.id not in boards, name(player))):
        lines = _heading(live, player)
        if board := boards.get(player.user.id):
            lines += _tiles(board, tall=tall)
        panels.append(Group(*lines))
    if not side_by_side:
        return Group("", _status(live), *panels)
    table = Table.grid(padding=(0, GAP))
    for _ in panels:
        table.add_column(width=width)
    table.add_row(*panels)
    return Group("", _status(live), "", table)


def _status(live: LiveDuel) -> Text:
    duel = live.duel
    if duel.over:
        note = "over"
    elif not live.connection.connected:
        note = "reconnecting..." if live.connection.reconnecting else "left"
    elif not duel.starts_at:
        note = "waiting for both players to be ready"
    else:
        countdown = live.connection.clock.seconds_until(duel.starts_at)
        note = f"starts in {math.ceil(countdown)}" if countdown > 0 else ""
    left = live.seconds_left
    return Text.assemble(("-:--" if left is None else clock_face(left), "bold"), "  ", (note, "dim"))


def _heading(live: LiveDuel, player: Player) -> list[Text]:
    reaction = live.reactions.get(player.user.id)
    notes = [
        "won" if player.user.id == live.duel.winner else "stuck" if player.stuck else "",
        f"series {player.series_wins}" if live.duel.previous else "",
        reaction.emoji if reaction else "",
    ]
    return [
        Text.assemble((name(player), "bold"), " ", one_line(" ".join(notes)), no_wrap=True, overflow="ellipsis"),
        Text.assemble((str(player.score), "bold"), (f"  tile {player.best_tile}  {player.moves} moves", "dim")),
    ]


def _tiles(board: Board, *, tall: bool) -> list[Text]:
    lines = []
    for row in board:
        numbers = Text.assemble(*((f"{value or '.':^{CELL_WIDTH}}", _style(value)) for value in row))
        margin = Text.assemble(*((" " * CELL_WIDTH, _style(value)) for value in row))
        lines += [margin, numbers, margin] if tall else [numbers]
    return lines


def _style(value: int) -> str:
    background = _BACKGROUNDS[min(max(value.bit_length() - 1, 0), len(_BACKGROUNDS) - 1)]
    return f"bold color({16 if value else 242}) on color({background})"
