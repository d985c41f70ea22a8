"""The query that each pairing and each ending makes, which is built once."""

from django.db.models import QuerySet

from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys
from duel2048.people.models import Block


@queries.values("user_id", "other_id")
def blocks_among(user_ids: Keys) -> QuerySet[Block]:
    return Block.objects.filter(user__among=user_ids, other__among=user_ids)
