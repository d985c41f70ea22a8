"""An arena's code, for a link that is short enough to read off a projector."""

import re

from duel2048.arenas.models import Arena
from duel2048.common.errors import Refused
from duel2048.common.limits import rates

_RATE = "wrong_arena_codes_per_address"


def find(typed: str, address: str) -> Arena:
    """In either case, and with spaces or hyphens in it. Only a wrong code is counted, but past the limit all wait."""
    rates.spend(_RATE, address)
    code = re.sub(r"[\s-]", "", typed).lower()
    for arena in Arena.objects.select_related("host").filter(code=code) if code.isalnum() else ():
        rates.refund(_RATE, address)
        return arena
    raise Refused("not_found", "No arena has that code.")
