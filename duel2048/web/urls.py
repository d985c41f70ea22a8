"""Every address that the client can open. `static/web/js/routes.js` picks the screen for each."""

from django.urls import path, re_path

from duel2048.web import consent, oidc, views

app_name = "web"

NAME = "[A-Za-z0-9_-]+"

urlpatterns = [
    path("", views.shell, name="home"),
    re_path(r"^(?:daily|duel|queue|games|leaderboards|help|login|register|reset|account|notices)/?$", views.shell),
    re_path(rf"^[dgu]/{NAME}/?$", views.shell),
    re_path(rf"^d/{NAME}/(?:replay|review)/?$", views.shell),
    re_path(rf"^g/{NAME}/(?:review|mistakes)/?$", views.shell),
    re_path(rf"^i/{NAME}/?$", views.shell, {"title": "You are invited to a 2048 duel"}),
    re_path(r"^oauth/authorize/?$", consent.authorize),
    re_path(r"^(?:friends|arenas|arenas/new)/?$", views.shell),
    re_path(rf"^a/{NAME}(?:/projector)?/?$", views.shell, {"title": "Join a 2048 arena"}),
    re_path(rf"^[jJ]/(?P<code>{NAME})/?$", views.short_link),
    path("a/<uuid:id>/qr.svg", views.arena_code),
    re_path(r"^auth/oidc/?$", oidc.start),
    path("auth/oidc/callback", oidc.callback),
    path("manifest.json", views.manifest),
    path("offline", views.offline),
    path("service-worker.js", views.service_worker),
]
