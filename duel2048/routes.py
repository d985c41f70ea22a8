"""The API's routes. An app joins by one line in `MODULES`."""

from collections.abc import Callable
from importlib import import_module

from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.urls import include, path, re_path

from duel2048.api import problems
from duel2048.api.resource import find_route

# Each module of routes, with the tag that the description shows them under, unless a view has a `tag` of its own.
MODULES = {
    "duel2048.ops.config": "Server",
    "duel2048.lifecycle.routes": "Accounts",
    "accounts.routes": "Signing in",
    "accounts.oauth.routes": "Apps",
    "duel2048.people.routes": "People",
    "duel2048.play.routes": "Games",
    "duel2048.analysis.routes": "Analysis",
    "duel2048.lobby.routes": "Finding a duel",
    "duel2048.duels.routes": "Duels",
    "duel2048.house.routes": "Duels",
    "duel2048.arenas.routes": "Arenas",
    "duel2048.moderation.hosts": "Arenas",
    "leaderboard.routes": "Leaderboards",
    "duel2048.moderation.routes": "Moderation",
}
ROUTES = [(route, tag) for module, tag in MODULES.items() for route in import_module(module).urlpatterns]

urlpatterns = [path("v1/", include([route for route, _ in ROUTES])), re_path("", problems.not_found)]


def answer_api(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """The API has no cookies, so its views are called here, above the middleware for sessions, CSRF and messages."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/api/v1/") or request.path_info == "/api/v1/":
            return respond(request)
        # Either spelling of a route is taken. A redirect would lose a POST's body.
        request.path_info = request.path_info.removesuffix("/")
        request.resolver_match = match = find_route(request.path_info)
        response: HttpResponse = match.func(request, *match.args, **match.kwargs)
        return response.render() if isinstance(response, SimpleTemplateResponse) else response

    return middleware
