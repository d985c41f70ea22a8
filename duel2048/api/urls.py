from django.urls import include, path, re_path

from duel2048.api import (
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
    problems,
    queue,
    reports,
    tokens,
    users,
)

RESOURCES = [config, auth, oauth, me, users, tokens, games, inputs, queue, invites, duels, feeds, leaderboards, reports]

urlpatterns = [
    *(path("v1/", include(resource)) for resource in RESOURCES),
    re_path("", problems.not_found),
]
