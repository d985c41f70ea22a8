"""`duel2048 bot`, and the same command around a strategy of one's own."""

import argparse
import asyncio
import os
import signal
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn

from duel2048.client import loading, pacing
from duel2048.client.addresses import DEFAULT_URL, split_arena, split_invite
from duel2048.client.bot import Bot
from duel2048.client.client import Client
from duel2048.client.errors import BadReply, ClientError, HostBusy, NotFound, Unauthenticated
from duel2048.client.retries import farewell, until_there_is_room
from duel2048.client.screens import screen_for_stdout
from duel2048.client.strategies import STRENGTHS, IllegalMove, Strategy
from duel2048.client.values import Config, Duel, User
from duel2048.client.wording import one_line

INTERRUPTED, TERMINATED = 130, 143
BUSY_HOST_SECONDS = 3


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {one_line(message)}\n")


def main(argv: list[str]) -> int:
    parser = _parser("duel2048 bot")
    parser.add_argument("--strength", choices=STRENGTHS, default="expert", help="default: %(default)s")
    options = parser.parse_args(argv)
    return _run(parser, options, STRENGTHS[options.strength])


def run_bot(strategy: Strategy, argv: Sequence[str] | None = None, *, sizes: Iterable[int] | None = None) -> NoReturn:
    """Make this program a bot with the options and the display of `duel2048 bot`.

    `sizes` are the boards that the strategy can play, as in `Bot`; `--mode` adds its own.
    """
    loading.stop_if_loading()
    parser = _parser(None)
    sys.exit(_run(parser, parser.parse_args(argv), strategy, sizes))


def _parser(prog: str | None) -> Parser:
    parser = Parser(
        prog,
        description="Play duels: in the queue, where bots meet only bots, by invite, in an arena or with the house.",
    )
    add = parser.add_argument
    add("--url", help=f"the server (default: the link's, else $DUEL2048_URL, else {DEFAULT_URL})")
    account = parser.add_mutually_exclusive_group()
    account.add_argument("--token", help="play as this account (default: sign up as a new bot)")
    account.add_argument("--name", help="the username to sign up with (default: a random one)")
    add("--join-code", metavar="CODE", help="to sign up on a private server (default: $DUEL2048_JOIN_CODE)")
    way_in = parser.add_mutually_exclusive_group()
    way_in.add_argument("--invite", metavar="CODE", help="accept this invite: its code or its link")
    way_in.add_argument("--create-invite", action="store_true", help="print a link, and play whoever opens it")
    way_in.add_argument("--accept", action="store_true", help="play whoever challenges this bot by name")
    way_in.add_argument("--arena", metavar="LINK", help="play in this arena for bots until it is over")
    way_in.add_argument("--house", metavar="LEVEL", choices=STRENGTHS, help="practise against the server: %(choices)s")
    add("--mode", help="classic (the default), blitz, mini or big: for the queue, the house, or the invite to create")
    add("--duels", metavar="N", type=parse_count, help="stop after N duels; by invite, offer the rematches")
    add("--pace", type=parse_pace, default="full", help="full (the default), human, or moves per second")
    return parser


def parse_count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def parse_pace(text: str) -> pacing.Pace:
    if named := {"full": pacing.full, "human": pacing.human}.get(text):
        return named
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not full, human or a number above 0")
    return pacing.steady(float(text))


def _run(parser: Parser, options: argparse.Namespace, strategy: Strategy, sizes: Iterable[int] | None = None) -> int:
    try:
        link_url, code = (None, None) if options.invite is None else split_invite(options.invite)
        if options.arena is not None:
            link_url, options.arena = split_arena(options.arena)
        usual_url = link_url or os.environ.get("DUEL2048_URL") or DEFAULT_URL
        client = Client(usual_url if options.url is None else options.url, options.token)
    except ValueError as error:
        parser.error(str(error))
    try:
        asyncio.run(_play(Bot(client, strategy, pace=options.pace, sizes=sizes), options, code))
    except KeyboardInterrupt:
        return INTERRUPTED
    except asyncio.CancelledError:
        return TERMINATED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails too
        return 1
    except (ClientError, IllegalMove) as error:
        cause = f"{client.url} does not accept the token." if isinstance(error, Unauthenticated) else error
        print(f"{parser.prog}: {one_line(cause)}", file=sys.stderr)
        return 1
    return 0


async def _play(bot: Bot, options: argparse.Namespace, code: str | None) -> None:
    _cancel_on_sigterm()
    async with bot.client as client:
        # A private server shows an invite or an arena only to a member, so there they are checked last.
        stranger = (await _check_server(bot, options.mode)).private and not client.token
        join_code = options.join_code or os.environ.get("DUEL2048_JOIN_CODE")
        if stranger and not join_code:
            raise ClientError(f"{client.url} is private; pass --join-code, or a member's --token.")
        check_links = partial(_check_links, bot, code, options.arena)
        async with screen_for_stdout() as screen:
            bot.show_on(screen)
            if not stranger:
                await until_there_is_room(check_links)
            if client.token:
                user: User = await client.me()
                screen.say(f"Playing as {user.username}.")
            else:
                user = await bot.sign_up(options.name, join_code=join_code if stranger else None)
                screen.say(f"Signed up as {user.username}. To be it again, add:")
                screen.say(f"--token={client.token}")
            if stranger:
                await until_there_is_room(check_links)
            if code:
                await bot.play_series(await until_there_is_room(partial(_accept, bot, code)), duels=options.duels)
            elif options.accept:
                screen.say(f"To challenge this bot, open {client.url}/u/{user.username}")
                await bot.play_challenges(duels=options.duels)
            elif options.arena:
                await bot.play_arena(options.arena, duels=options.duels)
            elif options.house:
                await bot.play_house(options.house, duels=options.duels, mode=options.mode)
            elif options.create_invite:
                await bot.play_series(await _host(bot, options.mode), duels=options.duels)
            elif not user.bot:
                raise ClientError(
                    f"{user.username} is a person's account, and a program may not queue among people. "
                    "Leave out --token to sign up as a bot."
                )
            else:
                screen.say("Only bots meet a bot in the queue. To play it yourself, use --create-invite.")
                await bot.play_queue(duels=options.duels, mode=options.mode)


def _cancel_on_sigterm() -> None:
    """As Ctrl-C does, so that the bot resigns first."""
    if task := asyncio.current_task():
        with suppress(NotImplementedError, RuntimeError):  # on Windows, or off the main thread
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def _check_server(bot: Bot, mode: str | None) -> Config:
    """Find a wrong address or mode before an account is made for nothing."""
    client = bot.client
    try:
        config = await client.config()
    except NotFound:
        raise BadReply(f"{client.url} is not the root of a duel2048 server.") from None
    if mode is not None:
        await bot.allow_mode(mode)
    return config


async def _check_links(bot: Bot, code: str | None, arena_id: str | None) -> None:
    client = bot.client
    if arena_id:
        await _check_arena(bot, arena_id)
    if code:
        try:
            invite = await client.invite(code)
        except NotFound:
            raise NotFound("not_found", f"{client.url} has no invite {code}.") from None
        if invite.status != "open" and not client.token:  # with a token, it may be back for its own duel
            raise ClientError(f"That invite is no longer open: it is {invite.status}.")
        bot.check_size(invite.rules)


async def _check_arena(bot: Bot, arena_id: str) -> None:
    try:
        arena = await bot.client.arena(arena_id)
    except NotFound:
        raise NotFound("not_found", f"{bot.client.url} has no arena {arena_id}.") from None
    if not arena.bots:
        raise ClientError("That arena is for people, not bots.")
    if arena.over and not bot.client.token:  # with a token, it may be back for its place
        raise ClientError(f"That arena is {arena.status}.")
    bot.check_size(arena.rules)


async def _host(bot: Bot, mode: str | None) -> Duel:
    invite = await until_there_is_room(partial(bot.client.create_invite, mode=mode))
    try:
        bot.screen.say(f"To play this bot, open {invite.url}")
        return await bot.client.accepted(invite)
    except asyncio.CancelledError:
        await farewell(bot.client.close_invite(invite.code))
        raise


async def _accept(bot: Bot, code: str) -> Duel:
    size, told = (await bot.client.invite(code)).rules.size, False
    while True:
        try:
            return await bot.client.accept_invite(code, size=size)
        except HostBusy:
            if not told:
                bot.screen.say("Waiting for the host to finish another duel.")
            told = True
            await asyncio.sleep(BUSY_HOST_SECONDS)
