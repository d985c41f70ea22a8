"""The REST API, one method to a route."""

from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import date, datetime
from typing import Any, Literal, TypeVar
from urllib.parse import quote

import msgspec

from duel2048.client.addresses import split_invite
from duel2048.client.decoding import decode
from duel2048.client.transport import Transport, without_none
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
    Invite,
    Judged,
    LeaderboardRow,
    Login,
    Notice,
    Played,
    Preferences,
    Profile,
    Queues,
    RatingPoint,
    Replay,
    Round,
    Rules,
    Standing,
    Ticket,
    Token,
    User,
    Value,
)
from duel2048.engine.game import Action

T = TypeVar("T")


class _Replays(Value, frozen=True):
    replays: list[Replay]


def _path(*parts: str) -> str:
    """Each part stays one segment, whatever it holds."""
    if not all(parts):
        raise ValueError("An id, code or name cannot be empty.")
    return "".join("/" + quote(part, safe="").replace(".", "%2E") for part in parts)


class Routes:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._call = transport.call
        self._pages = transport.pages

    async def config(self) -> Config:
        return decode(await self._call("GET", "/config"), Config)

    # Accounts. The three ways in keep the new token for later calls.

    async def guest(self, *, join_code: str | None = None) -> User:
        """A private server needs its `join_code`, here and in `register`."""
        return self._keep(await self._call("POST", "/auth/guest", without_none(join_code=join_code), repeatable=False))

    async def register(
        self,
        username: str,
        password: str,
        *,
        email: str | None = None,
        bot: bool | None = None,
        join_code: str | None = None,
    ) -> User:
        """Sign up. A client that is a guest keeps its id and games."""
        body = without_none(username=username, password=password, email=email, bot=bot, join_code=join_code)
        return self._keep(await self._call("POST", "/auth/register", body, repeatable=False))

    async def login(self, username: str, password: str) -> User:
        body = {"username": username, "password": password}
        return self._keep(await self._call("POST", "/auth/login", body))

    def _keep(self, reply: Any) -> User:
        login = decode(reply, Login)
        self._transport.token = login.token
        return login.user

    async def logout(self) -> None:
        await self._call("POST", "/auth/logout", repeatable=False)
        self._transport.token = None

    async def me(self) -> Profile:
        return decode(await self._call("GET", "/me"), Profile)

    async def user(self, username: str) -> Profile:
        return decode(await self._call("GET", _path("users", username)), Profile)

    async def change_email(self, email: str | None, password: str) -> Profile:
        return decode(await self._call("PATCH", "/me", {"email": email, "password": password}), Profile)

    async def change_password(self, old_password: str, new_password: str) -> None:
        body = {"old_password": old_password, "new_password": new_password}
        await self._call("POST", "/me/password", body)

    async def request_password_reset(self, email: str) -> None:
        """No mail is sent unless `Config.password_reset`."""
        await self._call("POST", "/auth/password-reset", {"email": email}, repeatable=False)

    async def check_password_reset(self, code: str) -> None:
        """Raises Invalid if the code is wrong, used or expired. It is not used up."""
        await self._call("POST", "/auth/password-reset/check", {"code": code})

    async def confirm_password_reset(self, code: str, new_password: str) -> None:
        body = {"code": code, "new_password": new_password}
        await self._call("POST", "/auth/password-reset/confirm", body)

    async def adopt(self, guest_token: str, *, games: bool = True) -> Profile:
        """Make what a guest has this account's. The guest is deleted, or without `games` keeps those."""
        return decode(await self._call("POST", "/me/adopt", {"guest_token": guest_token, "games": games}), Profile)

    async def preview_adoption(self, guest_token: str) -> Adoption:
        """Count what `adopt` would bring, or has brought."""
        return decode(await self._call("POST", "/me/adopt/preview", {"guest_token": guest_token}), Adoption)

    async def export_account(self) -> dict[str, Any]:
        return decode(await self._call("GET", "/me/export", slow=True), dict[str, Any])

    async def delete_account(self, password: str | None = None) -> None:
        await self._call("DELETE", "/me", without_none(password=password), repeatable=False)
        self._transport.token = None

    def tokens(self, *, page_size: int | None = None) -> AsyncIterator[Token]:
        return self._pages(Token, "/me/tokens", limit=page_size)

    async def create_token(self, name: str, *, scopes: Sequence[str] | None = None) -> Token:
        body = without_none(name=name, scopes=scopes)
        return decode(await self._call("POST", "/me/tokens", body, repeatable=False), Token)

    async def revoke_token(self, token_id: str) -> None:
        await self._call("DELETE", _path("me", "tokens", token_id), repeatable=False)

    # People. A named token needs the `social` scope.

    async def follow(self, username: str) -> None:
        await self._call("PUT", _path("me", "following", username))

    async def unfollow(self, username: str) -> None:
        await self._call("DELETE", _path("me", "following", username))

    def following(self, *, page_size: int | None = None) -> AsyncIterator[Following]:
        return self._pages(Following, "/me/following", limit=page_size)

    def followers(self, *, page_size: int | None = None) -> AsyncIterator[Follower]:
        return self._pages(Follower, "/me/followers", limit=page_size)

    async def block(self, username: str) -> None:
        await self._call("PUT", _path("me", "blocks", username))

    async def unblock(self, username: str) -> None:
        await self._call("DELETE", _path("me", "blocks", username))

    def blocks(self, *, page_size: int | None = None) -> AsyncIterator[Block]:
        return self._pages(Block, "/me/blocks", limit=page_size)

    async def acquaintance(self, username: str) -> Acquaintance:
        """The follows between the account and a player, its block of them, and their head-to-head record."""
        return decode(await self._call("GET", _path("me", "people", username)), Acquaintance)

    async def preferences(self) -> Preferences:
        return decode(await self._call("GET", "/me/preferences"), Preferences)

    async def change_preferences(self, *, challenges: Literal["anyone", "following", "nobody"]) -> Preferences:
        return decode(await self._call("PATCH", "/me/preferences", {"challenges": challenges}), Preferences)

    # Games

    async def create_game(self, *, replace: str | None = None, size: int | None = None) -> Game:
        """Start a solo game; `replace` is the id of one to end in the same step."""
        reply = await self._call("POST", "/games", without_none(replace=replace, size=size), repeatable=bool(replace))
        return decode(reply, Game)

    async def daily_game(self) -> Game:
        """The account's one game of the server's day, which the first call starts."""
        return decode(await self._call("POST", "/games", {"daily": True}), Game)

    def games(
        self,
        *,
        finished: bool | None = None,
        size: int | Literal["all"] | None = None,
        daily: bool = False,
        page_size: int | None = None,
    ) -> AsyncIterator[Game]:
        """The account's solo games: those of size 4, unless `size` says otherwise; or its `daily` ones."""
        return self._pages(Game, "/games", finished=finished, size=size, daily=daily or None, limit=page_size)

    async def game(self, game_id: str) -> Game:
        return decode(await self._call("GET", _path("games", game_id)), Game)

    async def send_inputs(self, game_id: str, seq: int, actions: Sequence[Action]) -> Played:
        """One batch, numbered by the caller. `play` does the numbering."""
        body = {"seq": seq, "actions": list(actions)}
        return decode(await self._call("POST", _path("games", game_id, "inputs"), body), Played)

    async def end_game(self, game_id: str) -> Game:
        return decode(await self._call("POST", _path("games", game_id, "end")), Game)

    async def replay(self, game_id: str) -> Replay:
        return decode(await self._call("GET", _path("games", game_id, "replay")), Replay)

    # Analysis. A game has one once it has a replay, and these wait while the server works it out.

    async def analysis(self, game_id: str) -> Analysis:
        return decode(await self._transport.read_when_ready(_path("games", game_id, "analysis")), Analysis)

    def judged_moves(self, game_id: str, *, page_size: int = 1000) -> AsyncIterator[Judged]:
        """The moves that stand, oldest first."""
        return self._pages(Judged, _path("games", game_id, "analysis", "moves"), limit=page_size)

    def accuracy(self, username: str) -> AsyncIterator[GameAccuracy]:
        """Of a player's latest games, newest first. This one does not wait: some may be `pending`."""
        return self._pages(GameAccuracy, _path("users", username, "accuracy"))

    def ratings(self, username: str, *, page_size: int | None = None) -> AsyncIterator[RatingPoint]:
        """A player's rating after each rated duel, newest first."""
        return self._pages(RatingPoint, _path("users", username, "ratings"), limit=page_size)

    # Ways into a duel. An invite is given by its code or its link.

    async def waiting(self) -> dict[str, int]:
        """How many wait in each mode's queue: bots if the account is one, and else people."""
        return decode(await self._call("GET", "/queue"), Queues).waiting

    async def enter_queue(self, *, mode: str | None = None) -> Ticket:
        """Take or renew a ticket. `quick_match` does so until there is a duel."""
        return decode(await self._call("PUT", "/queue", without_none(mode=mode)), Ticket)

    async def leave_queue(self) -> Duel | None:
        """None, or the duel if the match was made first."""
        reply = await self._call("DELETE", "/queue")
        return decode(reply, Ticket).duel if reply else None

    async def create_invite(
        self, *, to: str | None = None, mode: str | None = None, rules: Rules | Mapping[str, int] | None = None
    ) -> Invite:
        """Give a `mode` or `rules`, or neither for `classic`. Rules that a mapping leaves out take their defaults."""
        body = without_none(to=to, mode=mode, rules=msgspec.to_builtins(rules, enc_hook=dict))
        return decode(await self._call("POST", "/invites", body, repeatable=False), Invite)

    def invites(self, *, page_size: int | None = None) -> AsyncIterator[Invite]:
        return self._pages(Invite, "/invites", limit=page_size)

    async def invite(self, code: str) -> Invite:
        return decode(await self._call("GET", _path("invites", split_invite(code)[1])), Invite)

    async def accept_invite(self, code: str, *, size: int | None = None) -> Duel:
        """Raises WrongSize unless the invite's board is of this `size`, by default 4."""
        path = _path("invites", split_invite(code)[1], "accept")
        return decode(await self._call("POST", path, without_none(size=size)), Duel)

    async def close_invite(self, code: str) -> None:
        """Cancel it as its host, or decline it as its addressee."""
        await self._call("DELETE", _path("invites", split_invite(code)[1]))

    async def play_house(
        self, level: str, *, mode: str | None = None, rules: Rules | Mapping[str, int] | None = None
    ) -> Duel:
        """A duel against the server, at one of `Config.house_levels`. It waits for `ready` alone."""
        body = without_none(house=level, mode=mode, rules=msgspec.to_builtins(rules, enc_hook=dict))
        return decode(await self._call("POST", "/duels", body, repeatable=False), Duel)

    async def race_ghost(self, game_id: str, *, size: int | None = None) -> Duel:
        """A duel against a finished duel's game. Raises WrongSize unless that is of this `size`, by default 4."""
        return decode(
            await self._call("POST", "/duels", without_none(ghost=game_id, size=size), repeatable=False), Duel
        )

    # Duels

    def duels(
        self, *, live: bool = False, mode: str | None = None, page_size: int | None = None
    ) -> AsyncIterator[Duel]:
        """The account's own duels or, with `live`, everyone's active quick duels.

        `mode` is a name or "all". Without it, they are the account's duels of size 4, or the live `classic` ones.
        """
        return self._pages(Duel, "/duels", live=live or None, mode=mode, limit=page_size)

    def user_duels(
        self, username: str, *, against: str | None = None, page_size: int | None = None
    ) -> AsyncIterator[Duel]:
        """A player's listed duels, of every mode. `against` is another's username."""
        return self._pages(Duel, _path("users", username, "duels"), against=against, limit=page_size)

    async def duel(self, duel_id: str) -> Duel:
        return decode(await self._call("GET", _path("duels", duel_id)), Duel)

    async def ready(self, duel_id: str) -> Duel:
        return decode(await self._call("POST", _path("duels", duel_id, "ready")), Duel)

    async def withdraw_ready(self, duel_id: str) -> Duel:
        return decode(await self._call("DELETE", _path("duels", duel_id, "ready")), Duel)

    async def resign(self, duel_id: str) -> Duel:
        return decode(await self._call("POST", _path("duels", duel_id, "resign")), Duel)

    async def react(self, duel_id: str, emoji: str) -> None:
        await self._call("POST", _path("duels", duel_id, "reactions"), {"emoji": emoji}, repeatable=False)

    async def offer_rematch(self, duel_id: str) -> Duel:
        """Offer a rematch, or accept the other player's offer."""
        return decode(await self._call("POST", _path("duels", duel_id, "rematch")), Duel)

    async def decline_rematch(self, duel_id: str) -> Duel:
        """Withdraw one's own offer, or else decline the other player's."""
        return decode(await self._call("DELETE", _path("duels", duel_id, "rematch")), Duel)

    # Arenas. One is given by its id, its code or either of its links.

    async def _arena_path(self, arena: str, *parts: str) -> str:
        return _path("arenas", await self._transport.arena_id(arena), *parts)

    async def _arena_pages(self, kind: type[T], arena: str, part: str, **filters: Any) -> AsyncIterator[T]:
        async for item in self._pages(kind, await self._arena_path(arena, part), **filters):
            yield item

    async def create_arena(
        self,
        name: str,
        minutes: int | None = None,
        *,
        format: str | None = None,
        rounds: int | None = None,
        starts_at: datetime | None = None,
        mode: str | None = None,
        rules: Rules | Mapping[str, int] | None = None,
        listed: bool = False,
        bots: bool = False,
    ) -> Arena:
        """With no `starts_at` it starts now, or in rounds by `start_arena`. A time with no zone is local."""
        start = starts_at and starts_at.astimezone().isoformat()
        body = without_none(starts_at=start, mode=mode, rules=msgspec.to_builtins(rules, enc_hook=dict))
        body |= without_none(name=name, minutes=minutes, format=format, rounds=rounds, listed=listed, bots=bots)
        return decode(await self._call("POST", "/arenas", body, repeatable=False), Arena)

    def arenas(
        self, *, mine: bool = False, status: str | None = None, page_size: int | None = None
    ) -> AsyncIterator[Arena]:
        """The listed ones or, with `mine`, those that the account hosts or has entered."""
        return self._pages(Arena, "/arenas", mine=mine or None, status=status, limit=page_size)

    async def arena(self, arena: str) -> Arena:
        return decode(await self._call("GET", await self._arena_path(arena)), Arena)

    async def start_arena(self, arena: str) -> Arena:
        return decode(await self._call("POST", await self._arena_path(arena, "start")), Arena)

    async def change_arena(
        self,
        arena: str,
        *,
        name: str | None = None,
        starts_at: datetime | None = None,
        minutes: int | None = None,
        entry: str | None = None,
    ) -> Arena:
        """`minutes` is its whole length, and `entry` is "open" or "closed"."""
        start = starts_at and starts_at.astimezone().isoformat()
        body = without_none(name=name, starts_at=start, minutes=minutes, entry=entry)
        return decode(await self._call("PATCH", await self._arena_path(arena), body), Arena)

    def arena_rounds(self, arena: str, *, page_size: int | None = None) -> AsyncIterator[Round]:
        return self._arena_pages(Round, arena, "rounds", limit=page_size)

    async def arena_duels_csv(self, arena: str) -> str:
        return decode(await self._call("GET", await self._arena_path(arena) + "/duels.csv", text=True, slow=True), str)

    async def arena_replays(self, arena: str) -> list[Replay]:
        """Two for each finished duel, oldest first."""
        return decode(
            await self._call("GET", await self._arena_path(arena) + "/replays.json", slow=True), _Replays
        ).replays

    async def void_arena_duel(self, arena: str, duel_id: str, *, reason: str | None = None) -> Duel:
        path = await self._arena_path(arena, "duels", duel_id, "void")
        return decode(await self._call("POST", path, without_none(reason=reason)), Duel)

    async def enter_arena(self, arena: str, *, nickname: str | None = None) -> Ticket:
        """Take or renew a ticket. `arena_match` does so until there is a duel, and `leave_queue` is a pause."""
        body = without_none(arena=await self._transport.arena_id(arena), nickname=nickname)
        return decode(await self._call("PUT", "/queue", body), Ticket)

    def standings(
        self, arena: str, *, around: str | None = None, page_size: int | None = None
    ) -> AsyncIterator[Standing]:
        """From the top, or from a page that has the username `around` in its middle."""
        return self._arena_pages(Standing, arena, "standings", around=around, limit=page_size)

    async def standings_csv(self, arena: str) -> str:
        return decode(await self._call("GET", await self._arena_path(arena) + "/standings.csv", text=True), str)

    def arena_duels(self, arena: str, *, live: bool = False, page_size: int | None = None) -> AsyncIterator[Duel]:
        """Newest first. With `live`, only those that are not over."""
        return self._arena_pages(Duel, arena, "duels", live=live or None, limit=page_size)

    async def end_arena(self, arena: str) -> Arena:
        """As its host: cancel it before its start, or close it early."""
        return decode(await self._call("DELETE", await self._arena_path(arena)), Arena)

    async def remove_from_arena(self, arena: str, username: str) -> None:
        """It takes a user's id as well."""
        await self._call("DELETE", await self._arena_path(arena, "players", username))

    # Leaderboards

    def leaderboard(
        self,
        board: str,
        *,
        period: Literal["all", "month", "week", "day"] | None = None,
        players: Literal["humans", "bots"] | None = None,
        around: str | None = None,
        size: int | None = None,
        mode: str | None = None,
        date: date | None = None,
        page_size: int | None = None,
    ) -> AsyncIterator[LeaderboardRow]:
        """Rows from the top, or from a page that has the username `around` in its middle.

        A solo board takes a `size`, and `duel-score` a `mode`. A `date` gives the day, week or month that holds it.
        """
        path = _path("leaderboards", board)
        which = {"period": period, "players": players, "size": size, "mode": mode, "date": date and date.isoformat()}
        return self._pages(LeaderboardRow, path, **which, around=around, limit=page_size)

    async def report(self, user_id: str, reason: str, *, game_id: str | None = None) -> None:
        body = without_none(user=user_id, game=game_id, reason=reason)
        await self._call("POST", "/reports", body, repeatable=False)

    def notices(self, *, page_size: int | None = None) -> AsyncIterator[Notice]:
        """Newest first. A banned account can read them, and appeal."""
        return self._pages(Notice, "/me/notices", limit=page_size)

    async def appeal(self, notice_id: str, text: str) -> Appeal:
        path = _path("me", "notices", notice_id, "appeal")
        return decode(await self._call("POST", path, {"text": text}, repeatable=False), Appeal)

    # For moderators. A named token needs the `moderate` scope.

    def cases(
        self, *, status: Literal["open", "closed"] = "open", player: str | None = None, page_size: int | None = None
    ) -> AsyncIterator[Case]:
        """Longest waiting first. `player` is a username."""
        return self._pages(Case, "/moderation/cases", status=status, player=player, limit=page_size)

    def acts(self, *, player: str | None = None, page_size: int | None = None) -> AsyncIterator[Act]:
        """The log, newest first."""
        return self._pages(Act, "/moderation/acts", player=player, limit=page_size)

    async def act(
        self,
        act: str,
        target: str,
        reason: str,
        *,
        message: str | None = None,
        until: datetime | None = None,
        name: str | None = None,
        arena: str | None = None,
    ) -> Act:
        """`reason` is for the log, and `message` for the player. A ban with no `until` is for good."""
        body = without_none(act=act, target=target, reason=reason, message=message, name=name, arena=arena)
        body |= {"until": until.astimezone().isoformat()} if until else {}
        return decode(await self._call("POST", "/moderation/acts", body, repeatable=False), Act)

    async def reverse_act(self, act_id: int, reason: str, *, message: str | None = None) -> Act:
        path, body = _path("moderation", "acts", str(act_id), "reverse"), without_none(reason=reason, message=message)
        return decode(await self._call("POST", path, body, repeatable=False), Act)
