"""What a host's monitoring asks for: `/healthz`, `/readyz` and `/metrics`."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.membership import open_to_strangers
from duel2048.api.problems import respond
from duel2048.common.errors import Refused
from duel2048.ops import health, metrics

PROBES = ("/healthz", "/readyz", "/metrics")


def answer_probes_at_any_host(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Orchestrators ask by IP or by an internal name. These replies hold no link, so the host does not matter."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.removesuffix("/") in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> HttpResponse:
    readiness = health.readiness()
    if readiness.status == "unavailable":
        return respond(
            Refused(
                "unavailable",
                "The database cannot be reached, or cannot be written to.",
                cause="database",
                checks=readiness.checks,
            )
        )
    return JsonResponse({"status": readiness.status, "checks": readiness.checks})


def prometheus(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return respond(Refused("not_found", "Metrics are off until DUEL2048_METRICS_TOKEN is set."))
    if not metrics.may_read(request.headers.get("Authorization", "")):
        return respond(Refused("unauthenticated", "Send DUEL2048_METRICS_TOKEN as a bearer token."))
    return HttpResponse(metrics.process_metrics() + metrics.installation_metrics(), metrics.CONTENT_TYPE)


def read_only(name: str, view: Callable[[HttpRequest], HttpResponse]) -> URLPattern:
    @open_to_strangers  # `/metrics` has a token of its own
    @csrf_exempt
    @never_cache
    def guarded(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD"):
            return view(request)
        refusal = respond(Refused("method_not_allowed", "This route takes GET, HEAD."))
        refusal["Allow"] = "GET, HEAD"
        return refusal

    return re_path(rf"^{name}/?\Z", guarded, name=name)


urlpatterns = [
    read_only("healthz", healthz),
    read_only("readyz", readyz),
    read_only("metrics", prometheus),
]
