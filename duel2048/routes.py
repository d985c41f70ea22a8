"""The API's routes. An app joins by one line in `MODULES`."""

from importlib import import_module

from django.urls import include, path, re_path

from duel2048.api import problems

# Each module of routes, with the tag that the description shows them under, unless a view has a `tag` of its own.
MODULES = {
    "duel2048.ops.config": "Server",
    "duel2048.api.auth": "Signing in",
    "duel2048.api.oauth": "Apps",
    "duel2048.api.me": "Accounts",
    "duel2048.api.tokens": "Accounts",
    "duel2048.people.routes": "People",
    "duel2048.play.routes": "Games",
    "duel2048.lobby.routes": "Finding a duel",
    "duel2048.duels.routes": "Duels",
    "duel2048.arenas.routes": "Arenas",
    "leaderboard.routes": "Leaderboards",
    "duel2048.moderation.routes": "Leaderboards",
}
ROUTES = [(route, tag) for module, tag in MODULES.items() for route in import_module(module).urlpatterns]

urlpatterns = [path("v1/", include([route for route, _ in ROUTES])), re_path("", problems.not_found)]
