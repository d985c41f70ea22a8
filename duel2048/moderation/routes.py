from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.fields import Id
from duel2048.api.resource import Resource, operation
from duel2048.common.limits import LIMITS
from duel2048.moderation import reports
from duel2048.moderation.reports import ReportShape, show_report


class ReportBody(serializers.Serializer[Any]):
    user = Id(help_text="The id of the player to report.")
    game = Id(required=False, allow_null=True, help_text="The id of that player's game, if it is about one.")
    reason = serializers.CharField(
        max_length=LIMITS.report_reason_chars, help_text="What is wrong, in the reporter's own words."
    )


class Reports(Resource):
    @operation("create_report", "play", {201: ReportShape}, body=ReportBody)
    def post(self, request: Request) -> Response:
        """Report a player.

        The report goes to the moderators' queue, and the player is not told. Sending the same report again
        while it is open gives the same one.
        """
        report = reports.file(self.player, self.body["user"], self.body.get("game"), self.body["reason"])
        return Response(show_report(report), 201)


urlpatterns = [path("reports", Reports.as_view())]
