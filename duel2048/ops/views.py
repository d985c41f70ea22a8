from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from duel2048.api.problems import respond
from duel2048.common.errors import Refused
from duel2048.ops import health, metrics


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> HttpResponse:
    readiness = health.readiness()
    if readiness.status == "unavailable":
        return respond(
            Refused("unavailable", "The database cannot be reached, or cannot be written to.", checks=readiness.checks)
        )
    return JsonResponse({"status": readiness.status, "checks": readiness.checks})


def prometheus(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return respond(Refused("not_found", "Metrics are off until DUEL2048_METRICS_TOKEN is set."))
    if not metrics.may_read(request.headers.get("Authorization", "")):
        return respond(Refused("unauthenticated", "Send DUEL2048_METRICS_TOKEN as a bearer token."))
    return HttpResponse(metrics.process_metrics() + metrics.installation_metrics(), metrics.CONTENT_TYPE)
