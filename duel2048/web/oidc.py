"""The two pages of a sign-in through the provider. The client shows the outcome, which comes in the page.

The outcome is never in an address, so nobody can be sent a link that signs them in as someone else.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

import msgspec
from django.conf import settings
from django.contrib import auth
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET

from accounts.membership import open_to_strangers
from accounts.shapes import show_user
from duel2048.common import links
from duel2048.common.errors import DATABASE_DOWN, Refused
from duel2048.common.limits import LIMITS, rates
from duel2048.oidc import identities, provider
from duel2048.oidc.lapsing import LOGIN_LASTS
from duel2048.oidc.provider import Attempt, NotSignedIn, Person
from duel2048.web.views import page

PATH = "/auth/oidc"
COOKIE = "duel2048_oidc"
ATTEMPT_LASTS = timedelta(minutes=30)


def _step(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @open_to_strangers
    @require_GET
    @wraps(view)
    def explained(request: HttpRequest) -> HttpResponse:
        try:
            if not settings.OIDC_ISSUER:
                raise NotSignedIn("This server has no sign-in service. Log in with a password.", 404)
            response = view(request)
        except NotSignedIn as failure:
            response = _outcome(request, failure.status, problem=str(failure))
        except Refused as refusal:
            response = _outcome(request, refusal.status, problem=refusal.detail)
        except DATABASE_DOWN:
            response = _outcome(request, 503, problem="The server is having trouble. Try again in a moment.")
        response["Cache-Control"] = "no-store"
        response["Referrer-Policy"] = "no-referrer"
        return response

    return explained


@_step
def start(request: HttpRequest) -> HttpResponse:
    """`next` is the page to end at, and `afresh` lets another person sign in. `confirm` ends with a confirmation."""
    afresh, confirming = "afresh" in request.GET, "confirm" in request.GET
    url, attempt = provider.begin(_redirect_uri(request), afresh=afresh, confirming=confirming)
    response = HttpResponseRedirect(url)
    kept = signing.dumps([attempt, _destination(request)], salt=COOKIE)
    response.set_cookie(COOKIE, kept, ATTEMPT_LASTS, path=PATH, secure=settings.HTTPS, httponly=True, samesite="Lax")
    return response


@_step
def callback(request: HttpRequest) -> HttpResponse:
    attempt, destination = _under_way(request)
    if not (attempt and constant_time_compare(attempt.state, request.GET.get("state", ""))):
        raise NotSignedIn("This sign-in is over, or was begun in another browser or tab. Start again.")
    rates.spend("logins_per_address", rates.network_of(request.META.get("REMOTE_ADDR", "")))
    person = provider.finish(attempt, request.GET, _redirect_uri(request))
    if attempt.confirming:
        response = _outcome(request, confirmation=identities.confirmation_by(person))
    elif destination.startswith(reverse("admin:index")):
        response = _enter_admin(request, person, destination)
    elif session := identities.log_in(person):
        user, token = session
        response = _outcome(request, session={"token": token, "user": show_user(user)})
    else:
        response = _outcome(request, proof=identities.vouch_for(person))
    response.delete_cookie(COOKIE, PATH, samesite="Lax")
    return response


def _enter_admin(request: HttpRequest, person: Person, destination: str) -> HttpResponse:
    user = identities.account_of(person)
    if not (user and user.is_staff and user.is_active):
        raise NotSignedIn("Your account is not a moderator's. An administrator can make it one.", 403)
    identities.note_sign_in(user)
    auth.login(request, user)
    request.session.set_expiry(LOGIN_LASTS)
    return HttpResponseRedirect(destination)


def _under_way(request: HttpRequest) -> tuple[Attempt | None, str]:
    try:
        attempt, destination = signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE, max_age=ATTEMPT_LASTS)
    except signing.BadSignature:
        return None, "/"
    return Attempt(*attempt), destination


def _destination(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    plain = wanted.startswith("/") and wanted.isascii() and wanted.isprintable()
    fits = len(wanted) <= LIMITS.oauth_field_chars  # a browser drops a cookie of over 4 KiB
    return wanted if plain and fits and url_has_allowed_host_and_scheme(wanted, None) else "/"


def _redirect_uri(request: HttpRequest) -> str:
    return f"{links.origin_of_request(request)}{PATH}/callback"


def _outcome(request: HttpRequest, status: int = 200, **outcome: Any) -> HttpResponse:
    destination = _under_way(request)[1] if "state" in request.GET else _destination(request)
    return page(request, "Sign in", status, oidc=msgspec.to_builtins(outcome | {"next": destination}))
