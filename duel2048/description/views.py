"""The descriptions as served. Each names the address that it was asked at, so that tools call this server."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from rest_framework.request import Request

from duel2048.api.resource import Resource
from duel2048.description import documents, pages
from duel2048.description.asyncapi import asyncapi
from duel2048.description.openapi import openapi

# Swagger UI draws its icons from data: URLs.
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
ORIGINS_KEPT = 4

_encoded = lru_cache(ORIGINS_KEPT * len(documents.DOCUMENTS))(documents.encode)


class Document(Resource):
    def get(self, request: Request, name: str) -> HttpResponse:
        return HttpResponse(_encoded(name, _origin(request)), "application/json")


class RestPage(Resource):
    def get(self, request: Request) -> HttpResponse:
        return _html(_rest_page(_origin(request)))


class SocketPage(Resource):
    def get(self, request: Request) -> HttpResponse:
        return _html(_socket_page(_origin(request)))


class ConsolePage(Resource):
    def get(self, request: Request) -> HttpResponse:
        return _html(render_to_string("description/console.html", {"here": "console", "title": "duel2048 API console"}))


@lru_cache(ORIGINS_KEPT)
def _rest_page(origin: str) -> str:
    return render_to_string("description/reference.html", pages.rest(openapi(origin)) | {"here": "rest"})


@lru_cache(ORIGINS_KEPT)
def _socket_page(origin: str) -> str:
    return render_to_string("description/reference.html", pages.socket(asyncapi(origin)) | {"here": "socket"})


def _origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _html(page: str) -> HttpResponse:
    return HttpResponse(page, headers={"Content-Security-Policy": POLICY})
