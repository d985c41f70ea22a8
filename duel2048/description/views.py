"""The descriptions as served: each names the address that it was asked at, so that tools call this server."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from rest_framework.request import Request

from duel2048.api.resource import Resource
from duel2048.description import documents

_encoded = lru_cache(maxsize=8)(documents.encode)


class Document(Resource):
    def get(self, request: Request, name: str) -> HttpResponse:
        return HttpResponse(_encoded(name, _origin(request)), "application/json")


def _origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"
