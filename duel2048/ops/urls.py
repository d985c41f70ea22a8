from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from duel2048.api.problems import respond
from duel2048.common.errors import Refused
from duel2048.ops import views


def read_only(name: str, view: Callable[[HttpRequest], HttpResponse]) -> URLPattern:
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
    read_only("healthz", views.healthz),
    read_only("readyz", views.readyz),
    read_only("metrics", views.prometheus),
]
