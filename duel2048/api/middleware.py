from collections.abc import Callable

from django.http import HttpRequest, HttpResponse


def ignore_trailing_slash(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """The API takes either spelling of a route. A redirect would lose a POST's body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/v1/") and request.path_info != "/api/v1/":
            request.path_info = request.path_info.removesuffix("/")
        return respond(request)

    return middleware
