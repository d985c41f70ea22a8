from django.urls import path

from duel2048.description import views

app_name = "description"

urlpatterns = [
    path("openapi.json", views.Document.as_view(), {"name": "openapi.json"}, name="openapi"),
    path("asyncapi.json", views.Document.as_view(), {"name": "asyncapi.json"}, name="asyncapi"),
    path("docs", views.Page.as_view(), {"here": "rest"}, name="rest"),
    path("docs/socket", views.Page.as_view(), {"here": "socket"}, name="socket"),
    path("docs/console", views.Page.as_view(), {"here": "console"}, name="console"),
]
