"""The descriptions as served. Each names the address that it was asked at, so that tools call this server."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import path
from django.utils.html import escape
from rest_framework.request import Request

from accounts.membership import open_to_strangers
from duel2048.api.resource import Resource
from duel2048.description import documents, pages
from duel2048.description.prose import DEFAULT_ORIGIN

# Swagger UI draws its icons from data: URLs.
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


@open_to_strangers
class Document(Resource):
    def get(self, request: Request, name: str) -> HttpResponse:
        return HttpResponse(documents.encode(name, _origin(request)), "application/json")


@open_to_strangers
class Page(Resource):
    def get(self, request: Request, here: str) -> HttpResponse:
        page = _render(here).replace(DEFAULT_ORIGIN, escape(_origin(request)))
        return HttpResponse(page, headers={"Content-Security-Policy": POLICY})


@cache
def _render(here: str) -> str:
    if here == "console":
        return render_to_string("description/console.html", {"here": here, "title": "duel2048 API console"})
    lay_out, name = (pages.rest, documents.OPENAPI) if here == "rest" else (pages.socket, documents.ASYNCAPI)
    return render_to_string("description/reference.html", lay_out(documents.build(name)) | {"here": here})


def _origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


app_name = "description"

urlpatterns = [
    path("openapi.json", Document.as_view(), {"name": "openapi.json"}, name="openapi"),
    path("asyncapi.json", Document.as_view(), {"name": "asyncapi.json"}, name="asyncapi"),
    path("docs", Page.as_view(), {"here": "rest"}, name="rest"),
    path("docs/socket", Page.as_view(), {"here": "socket"}, name="socket"),
    path("docs/console", Page.as_view(), {"here": "console"}, name="console"),
]
