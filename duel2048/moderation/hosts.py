"""A host voids a duel of their own arena. It goes in the moderators' log, where it can be reversed like any void."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.resource import Resource, operation
from duel2048.arenas import hosting, reading
from duel2048.arenas.kinds import show_in_arena
from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS
from duel2048.duels.locking import locked
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.shapes import DuelShape
from duel2048.moderation.acts import results
from duel2048.moderation.models import Act

BY_THE_HOST = "By the arena's host."


def void(arena_id: UUID, duel_id: UUID, host_id: UUID, reason: str) -> SeatedDuel:
    arena = hosting.require_host(reading.find(arena_id), host_id)
    if not arena.duels.filter(id=duel_id).exists():
        raise Refused("not_found", "The arena has no such duel.")
    with locked(duel_id) as seated:
        duel = seated.duel
        if not duel.over:
            raise Refused("not_finished", "A duel can be voided once it is over.")
        if duel.status == Duel.Status.ABORTED:
            raise Refused("duel_closed", "The duel never began, so there is nothing to void.")
        if duel.voided:
            return seated
        if Act.objects.filter(target=duel.id, kind=Act.Kind.REINSTATE).exists():
            raise Refused("forbidden", "A moderator has decided that this duel counts.")
        act = Act.objects.create(
            at=seated.now,
            author_id=host_id,
            kind=Act.Kind.VOID,
            reason=f"{BY_THE_HOST} {reason}".strip(),
            message="The host of an arena has voided one of your duels there, so it counts for neither player.",
            player_id=duel.winner_id,
            target=duel.id,
        )
        results.store_voided(seated, act, voided=True)
    return seated


def voids_by(host_id: UUID) -> QuerySet[Act]:
    return Act.objects.filter(author_id=host_id, kind=Act.Kind.VOID, reason__startswith=BY_THE_HOST)


class Voiding(serializers.Serializer[Any]):
    reason = serializers.CharField(
        max_length=LIMITS.report_reason_chars, required=False, allow_blank=True, help_text="Why, for the moderators."
    )


class HostsVoid(Resource):
    @operation(
        "void_arena_duel",
        "organise",
        {200: DuelShape},
        body=Voiding,
        refusals=("not_found", "forbidden", "not_finished", "duel_closed"),
    )
    def post(self, request: Request, id: UUID, duel: UUID) -> Response:
        """Void a finished duel of your arena.

        It then counts for neither player, and both get a notice. It is logged, and a moderator can reverse it, after
        which it is `forbidden`. In a knockout the pair plays again, unless the round is over. Safe to repeat.
        """
        return Response(show_in_arena(void(id, duel, self.player.id, self.body.get("reason", "")), self.player.id))


urlpatterns = [path("arenas/<uuid:id>/duels/<uuid:duel>/void", HostsVoid.as_view())]
