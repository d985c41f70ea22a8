from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("duel2048.description.urls")),
    path("api/", include("duel2048.api.urls")),
    path("admin/", include("duel2048.moderation.urls")),
    path("", include("duel2048.ops.urls")),
    path("", include("duel2048.web.urls")),
]

handler400 = "duel2048.api.problems.bad_request"
handler404 = "duel2048.api.problems.not_found"
handler500 = "duel2048.api.problems.server_error"
