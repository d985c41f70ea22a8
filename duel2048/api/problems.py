"""Errors as `application/problem+json`, from inside a view or outside any."""

import logging
import sys
from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import DisallowedHost, SuspiciousOperation, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions

from accounts.membership import open_to_strangers
from duel2048.common.errors import DATABASE_DOWN, PROBLEM_JSON, Refused, invalid, unavailable
from duel2048.common.metrics import REFUSALS

logger = logging.getLogger(__name__)


def respond(refusal: Refused) -> HttpResponse:
    REFUSALS.labels(refusal.code).inc()
    body = msgspec.json.encode(refusal.problem())
    return HttpResponse(body, PROBLEM_JSON, refusal.status, headers=refusal.headers())


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """DRF's hook. Anything not known here is a bug, which Django logs and `server_error` answers."""
    if isinstance(error, Refused):
        return respond(error)
    if isinstance(error, Http404):
        return respond(Refused("not_found"))
    if isinstance(error, exceptions.MethodNotAllowed):
        allowed = ", ".join(context["view"].allowed_methods)
        return respond(Refused("method_not_allowed", f"This route takes {allowed}."))
    if isinstance(error, SuspiciousOperation):
        return bad_request(context["request"], error)
    if isinstance(error, DATABASE_DOWN):
        logger.warning("The database failed a request: %s", str(error).partition("\n")[0])
        return respond(unavailable())
    return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return respond(invalid("host", "This server is not set up for that host name; see DUEL2048_PUBLIC_URL."))
    if isinstance(exception, TooManyFieldsSent):
        return respond(
            invalid("request", f"A query or form has at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS} fields.")
        )
    return respond(invalid("request", "Could not be read."))


@open_to_strangers
@csrf_exempt
def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return respond(Refused("not_found", "There is no such route."))


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it handles the exception, and passes it no other way.
    return respond(unavailable() if isinstance(sys.exception(), DATABASE_DOWN) else Refused("server_error"))
