from django.urls import include, path, re_path

from duel2048.api import (
    arenas,
    auth,
    config,
    duels,
    feeds,
    games,
    inputs,
    invites,
    leaderboards,
    me,
    oauth,
    people,
    problems,
    queue,
    reports,
    tokens,
    users,
)

RESOURCES = [
    config,
    auth,
    oauth,
    me,
    users,
    tokens,
    people,
    games,
    inputs,
    queue,
    invites,
    duels,
    arenas,
    feeds,
    leaderboards,
    reports,
]

urlpatterns = [
    path("v1/", include([route for resource in RESOURCES for route in resource.urlpatterns])),
    re_path("", problems.not_found),
]
