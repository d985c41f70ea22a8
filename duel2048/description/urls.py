from django.urls import path

from duel2048.description import views

app_name = "description"

urlpatterns = [
    path("openapi.json", views.Document.as_view(), {"name": "openapi.json"}, name="openapi"),
    path("asyncapi.json", views.Document.as_view(), {"name": "asyncapi.json"}, name="asyncapi"),
]
