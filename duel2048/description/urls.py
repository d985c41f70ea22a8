from django.urls import path

from duel2048.description import views

app_name = "description"

urlpatterns = [
    path("openapi.json", views.Document.as_view(), {"name": "openapi.json"}, name="openapi"),
    path("asyncapi.json", views.Document.as_view(), {"name": "asyncapi.json"}, name="asyncapi"),
    path("docs", views.RestPage.as_view(), name="rest"),
    path("docs/socket", views.SocketPage.as_view(), name="socket"),
    path("docs/console", views.ConsolePage.as_view(), name="console"),
]
