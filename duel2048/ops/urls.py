from django.urls import re_path

from duel2048.ops import views

urlpatterns = [re_path(r"^healthz/?$", views.healthz)]
