"""Who a player is at the provider."""

from typing import Annotated

from msgspec import Struct

from accounts.models import User
from accounts.personal import Fate, PersonalData, Section
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.oidc.identities import no_longer_needed
from duel2048.oidc.models import Identity


class IdentityShape(Struct):
    """A person at an OpenID Connect provider."""

    issuer: Annotated[str, about("The provider's address.")]
    subject: Annotated[str, about("The provider's id for the person.")]
    signed_in_at: Annotated[Timestamp, about("When they last signed in through it.")]


def _show(user: User) -> IdentityShape | None:
    identity = Identity.objects.filter(user=user).first()
    return IdentityShape(identity.issuer, identity.subject, stamp(identity.signed_in_at)) if identity else None


def _erase(user: User) -> None:
    no_longer_needed().filter(user=user).delete()


DATA = PersonalData(
    columns={(Identity, "user"): Fate.NEVER},
    export=[Section("identity", IdentityShape | None, "Who signs in to it through a provider, or null.", _show)],
    erase=_erase,
)
