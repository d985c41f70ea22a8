"""`duel2048 verify FILE`. It needs only the standard library: no server, database or settings."""

import argparse
import sys

from duel2048.engine.board import best_tile
from duel2048.engine.duel import FEWEST_MOVES
from duel2048.engine.replay import Replay, check, playback
from duel2048.engine.replay_file import MOST_BYTES, Unreadable, read_replay

FILE_HELP = "JSON from /api/v1/games/ID/replay, or - for standard input"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="duel2048 verify",
        description="Play a replay again, and check its commitment, actions, score and board.",
        epilog="Exits with 0 if they all agree, else with 1 and the reason.",
    )
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    if (replay := sound_replay(parser.parse_args(argv).file)) is None:
        return 1
    print(_verdict(replay))
    return 0


def sound_replay(path: str) -> Replay | None:
    """None if it cannot be read or does not add up, and then the reason has been printed."""
    try:
        replay = read_replay(_read(path))
    except Unreadable as error:
        name = "standard input" if path == "-" else path if path.isprintable() else ascii(path)
        print(f"Cannot read {name}: {error}.", file=sys.stderr)
        return None
    if faults := check(replay):
        print(f"FAILED: {'; '.join(map(str, faults))}.", file=sys.stderr)
        return None
    return replay


def _read(path: str) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b""
        if path.startswith(("http://", "https://")):
            raise Unreadable("it is an address; fetch it first, as in `curl URL | duel2048 verify -`")
        with open(path, "rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unreadable((error.strerror or "it cannot be opened").lower()) from None


def _verdict(replay: Replay) -> str:
    result = f"inputs {len(replay.actions)}, score {replay.score}, best tile {best_tile(replay.board)}"
    if replay.tiles_ahead:
        result += f", tiles ahead {replay.tiles_ahead}"
    if replay.seed is None:
        return (
            f"OK so far: the actions, score and board agree ({result}). "
            "The tiles are not yet checked: the seed is secret until the game is over."
        )
    verdict = f"OK: the commitment, actions, score and board agree ({result})."
    if replay.in_duel and not any(game.moves >= FEWEST_MOVES or game.won for game, _ in playback(replay)):
        verdict += f" With fewer than {FEWEST_MOVES} moves, its duel was not played, unless the other built the goal."
    return verdict
