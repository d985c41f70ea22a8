from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from accounts.oauth import routes as oauth
from duel2048.api import problems
from duel2048.web import views

urlpatterns = [
    path("api/v1/", include("duel2048.description.views")),
    path("api/", include("duel2048.routes")),
    path(oauth.METADATA_PATH, oauth.Metadata.as_view()),
    path("admin/", include("duel2048.moderation.urls")),
    path("", include("duel2048.ops.routes")),
    path("", include("duel2048.web.urls")),
]


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    in_a_browser = request.get_preferred_type(["application/json", "text/html"]) == "text/html"
    return views.not_found(request) if in_a_browser else problems.not_found(request)


handler400 = "duel2048.api.problems.bad_request"
handler404 = not_found
handler500 = "duel2048.api.problems.server_error"
