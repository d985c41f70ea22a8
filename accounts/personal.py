"""The shape in which each app offers what it holds about a player, and what `accounts` itself holds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum, auto
from typing import Annotated, NamedTuple
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.db.models import Model
from msgspec import Struct
from msgspec.structs import asdict

from accounts import addresses, tokens
from accounts.models import Address, Adoption, Grant, Token, User
from accounts.shapes import TokenShape, UserShape, show_token, show_user
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.streaming import each


class Fate(Enum):
    """What becomes of a row that names a guest, when an account adopts that guest."""

    MOVES = auto()  # to the account, unless the account has its like
    MOVES_UNLESS_IN_A_DUEL = auto()
    STAYS = auto()  # with the guest, who has no name from then on
    DELETED = auto()
    NEVER = auto()  # no such row names a guest


class AdoptionShape(Struct):
    """What an account gains by adopting a guest, and what it does not."""

    games: Annotated[int, about("Solo and daily games with a move. They come along.")] = 0
    unranked_games: Annotated[
        int, about("Those of `games` that are of a day on which the account played too, and so are on no board.")
    ] = 0
    arenas: Annotated[int, about("Rows in arenas that become the account's.")] = 0
    invites: Annotated[int, about("Open links and challenges that become the account's.")] = 0
    following: Annotated[int, about("Players whom the account follows from then on.")] = 0
    blocks: Annotated[int, about("Players whom the account has blocked from then on.")] = 0
    duels: Annotated[int, about("Duels that were played to their end. They stay behind, with the opponents.")] = 0
    apps: Annotated[int, about("Apps and named tokens, which are shut out.")] = 0


class Handover(NamedTuple):
    """An adoption under way. Each app counts what it does in `summary`."""

    guest: User
    account: User
    now: datetime
    summary: AdoptionShape


class Section(NamedTuple):
    """One field of an export. For a list, `read` gives an iterator, which is read as the export is sent."""

    name: str
    shape: object
    about: str
    read: Callable[[User], object]


@dataclass(frozen=True, kw_only=True)
class PersonalData:
    """An app's `personal.py` has one as `DATA`, and `duel2048/lifecycle/personal.py` lists them.

    `erase` and `hand_over` run in a transaction, under the accounts' locks. A preview rolls `hand_over` back, so it may
    act only on the database. An adopted guest is erased afterwards.
    """

    # Each column that names a user, by its model and its field's name.
    columns: Mapping[tuple[type[Model], str], Fate]
    export: Sequence[Section] = ()
    erase: Callable[[User], None] = lambda user: None
    hand_over: Callable[[Handover], None] = lambda handover: None
    # Enforces deadlines that have passed, with no lock held, before an export or an adoption.
    settle: Callable[[UUID], None] = lambda user_id: None
    # Whether it belongs to the guest's games, and so is not handed over when those are left behind.
    with_games: bool = False


class AccountShape(UserShape):
    """A player, with what only an export shows."""

    email: Annotated[str | None, about("The address for password resets, or null.")]
    has_password: Annotated[bool, about("False for a guest, and for one who signs in through a provider.")]
    created_at: Annotated[Timestamp, about("When the account was made.")]
    staff: Annotated[bool, about("Whether it may enter the admin.")]
    rating_mu: Annotated[float, about("The rating model's estimate of skill, from which `rating` is scaled.")]
    rating_sigma: Annotated[float, about("The model's uncertainty about that estimate.")]
    rated_duels: Annotated[int, about("How many rated duels it has finished that are not void.")]


class AddressShape(Struct):
    """A network that the account played from. The server has only a keyed hash of its address, for 30 days."""

    day: Annotated[date, about("The day, in UTC. There is an entry for each network on each day.")]


def _show_account(user: User) -> AccountShape:
    return AccountShape(
        **asdict(show_user(user)),
        email=user.email or None,
        has_password=user.has_usable_password(),
        created_at=stamp(user.created_at),
        staff=user.is_staff,
        rating_mu=user.rating_mu,
        rating_sigma=user.rating_sigma,
        rated_duels=user.rated_duels,
    )


def _shut_out(user: User) -> None:
    tokens.revoke(user.id, user.tokens.all())
    user.grants.all().delete()


def _hand_over(handover: Handover) -> None:
    """An app was let in to a guest, and must not gain an account by it."""
    handover.summary.apps = tokens.named(handover.guest).count()
    _shut_out(handover.guest)
    addresses.hand_over(handover.guest, handover.account)


def _erase(user: User) -> None:
    _shut_out(user)
    user.adoptions.all().delete()
    user.groups.clear()
    user.user_permissions.clear()
    if user.username and (user.held or user.is_banned(clock.now())):  # so that moderators know them again
        user.former_name = user.username
    if not user.former_name:
        user.addresses.all().delete()
    user.ban_message = ""
    user.username, user.email, user.last_login, user.deleted = None, "", None, True
    user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()


DATA = PersonalData(
    columns={
        (Token, "user"): Fate.DELETED,
        (Grant, "user"): Fate.DELETED,
        (Address, "user"): Fate.MOVES,
        (Adoption, "user"): Fate.NEVER,
        (Adoption, "guest"): Fate.STAYS,
        (User.groups.through, "user"): Fate.NEVER,
        (User.user_permissions.through, "user"): Fate.NEVER,
        (LogEntry, "user"): Fate.NEVER,
    },
    export=[
        Section("user", AccountShape, "The account.", _show_account),
        Section(
            "tokens",
            list[TokenShape],
            "Its tokens, without their secrets.",
            lambda user: map(show_token, each(user.tokens.all(), "created_at")),
        ),
        Section(
            "addresses",
            list[AddressShape],
            "When it played from which network, without the hashes.",
            lambda user: (AddressShape(row.day) for row in each(user.addresses.all(), "id")),
        ),
    ],
    erase=_erase,
    hand_over=_hand_over,
)
