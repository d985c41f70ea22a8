"""The consent page. The server judges an app's request, and the client shows the verdict that comes in the page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from oauthlib.oauth2 import FatalClientError, OAuth2Error

from accounts.membership import open_to_strangers
from accounts.oauth import consent, redirects
from accounts.oauth.messages import issuer_for, single_values
from duel2048.web.views import page


@open_to_strangers
@require_safe
def authorize(request: HttpRequest) -> HttpResponse:
    """Never a redirect, even for an error: anyone can make up the address that it would go to."""
    verdict = _judge(request)
    response = page(request, "Let an app in?", 400 if "problem" in verdict else 200, consent=verdict)
    response["Cache-Control"] = "no-store"
    response["Referrer-Policy"] = "no-referrer"
    return response


def _judge(request: HttpRequest) -> dict[str, Any]:
    fields: dict[str, str] = {}
    try:
        fields = single_values(request.GET, consent.FIELDS)
        asking = consent.read(fields)
    except OAuth2Error as error:
        if isinstance(error, FatalClientError) or not fields:
            return {"problem": error.description}
        back = consent.refusal(fields, issuer_for(request), error)
        return {"problem": error.description, "origin": redirects.origin_of(fields["redirect_uri"]), "back": back}
    return asking._asdict() | {"fields": fields, "back": consent.refusal(fields, issuer_for(request))}
