"""A duel as a picture for a terminal."""

import math
from collections.abc import Sequence

from rich.console import ConsoleDimensions, Group, RenderableType
from rich.table import Table
from rich.text import Text

from duel2048.client.board import Board
from duel2048.client.live import LiveDuel
from duel2048.client.values import Player
from duel2048.client.wording import clock_face, name, one_line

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
