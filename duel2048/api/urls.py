from django.urls import include, path, re_path

from duel2048.api import problems

RESOURCES: list[str] = []

urlpatterns = [
    *(path("v1/", include(f"duel2048.api.{name}")) for name in RESOURCES),
    re_path("", problems.not_found),
]
