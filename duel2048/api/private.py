"""What a private server does around every view, so that one which nobody has thought about is closed."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.cache import patch_cache_control

from accounts.membership import is_closed, members_only
from duel2048.api.problems import respond
from duel2048.api.resource import Resource


def keep_private(answer: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not settings.PRIVATE:
            return answer(request)
        spellings = {request.path_info, request.path_info.removesuffix("/")}  # the API takes either
        response = respond(members_only()) if any(map(_is_unguarded, spellings)) else answer(request)
        response["X-Robots-Tag"] = "noindex"
        if "Authorization" in request.headers:  # for a proxy, and for the next pupil at a shared computer
            patch_cache_control(response, private=True, no_store=True)
        return response

    return middleware


def _is_unguarded(path: str) -> bool:
    """A `Resource` checks the token itself, and the admin has its own login. No other view can know a member."""
    try:
        match = resolve(path)
    except Resolver404:
        return False
    guarded = match.namespace == "admin" or issubclass(getattr(match.func, "view_class", object), Resource)
    return is_closed(match.func) and not guarded
