"""An async, typed client for a duel2048 server, and a bot. See docs/clients.md and docs/bots.md."""

from duel2048.client import errors, events, strategies
from duel2048.client.board import Board
from duel2048.client.bot import Bot
from duel2048.client.client import Client
from duel2048.client.command import run_bot
from duel2048.client.connection import Connection
from duel2048.client.live import LiveDuel
from duel2048.client.values import (
    Acquaintance,
    Act,
    Adoption,
    Analysis,
    Appeal,
    Arena,
    Block,
    Case,
    Config,
    Duel,
    Follower,
    Following,
    Game,
    GameAccuracy,
    GhostOf,
    HeadToHead,
    Invite,
    Judged,
    LeaderboardRow,
    Next,
    Notice,
    Pairing,
    Played,
    Player,
    Preferences,
    Profile,
    RatingPoint,
    Replay,
    Result,
    Round,
    Rules,
    SoloStats,
    Spawn,
    Standing,
    Stats,
    Step,
    Ticket,
    Token,
    User,
)
from duel2048.client.view import View
from duel2048.engine.board import Direction
from duel2048.engine.game import Action

__all__ = [
    "Acquaintance", "Act", "Action", "Adoption", "Analysis", "Appeal", "Arena", "Block", "Board", "Bot", "Case",
    "Client", "Config", "Connection", "Direction", "Duel", "Follower", "Following", "Game", "GameAccuracy", "GhostOf",
    "HeadToHead", "Invite", "Judged", "LeaderboardRow", "LiveDuel", "Next", "Notice", "Pairing", "Played", "Player",
    "Preferences", "Profile", "RatingPoint", "Replay", "Result", "Round", "Rules", "SoloStats", "Spawn", "Standing",
    "Stats", "Step", "Ticket", "Token", "User", "View", "errors", "events", "run_bot", "strategies",
]  # fmt: skip
