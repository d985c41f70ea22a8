from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

PROBES = {"/healthz", "/readyz", "/metrics"}


def answer_probes_at_any_host(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Orchestrators ask by IP or by an internal name. These replies hold no link, so the host does not matter."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.removesuffix("/") in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        return respond(request)

    return middleware
