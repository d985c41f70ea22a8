"""The admin site: its login, its menu and its first page."""

from typing import Any

from django.conf import settings
from django.contrib.admin import AdminSite
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.text import capfirst

from accounts.logins import check_credentials
from duel2048.common.errors import Refused
from duel2048.common.limits import rates
from duel2048.moderation.admin import gains
from duel2048.moderation.admin.asking import ask
from duel2048.moderation.admin.listing import capped_count
from duel2048.moderation.models import Case

# Passwords are changed in the game itself, which limits guesses and ends the account's other logins.
_LEFT_OUT = {"password_change", "password_change_done", "autocomplete", "view_on_site"}


class LoginForm(AdminAuthenticationForm):
    """Guesses count against the same limits as in the API."""

    refusal: Refused | None = None

    def clean(self) -> dict[str, Any]:
        username, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        if username and password and self.request:
            address = rates.network_of(self.request.META.get("REMOTE_ADDR", ""))
            try:
                self.user_cache = check_credentials(username, password, address)
            except Refused as refusal:
                self.refusal = refusal
                raise self._error_for(refusal) from None
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data

    def _error_for(self, refusal: Refused) -> ValidationError:
        if refusal.code != "rate_limited":
            return self.get_invalid_login_error()
        minutes = -(-refusal.extras["retry_after_ms"] // 60_000)
        return ValidationError(f"Too many tries. Wait {minutes} minute{'s' * (minutes > 1)}, then try again.")


class ModerationSite(AdminSite):
    index_title = "Moderation"
    index_template = "moderation/index.html"
    login_template = "moderation/login.html"
    login_form = LoginForm
    enable_nav_sidebar = False

    def __init__(self) -> None:
        super().__init__()
        self.disable_action("delete_selected")

    def get_urls(self) -> list[URLResolver | URLPattern]:
        stock = [url for url in super().get_urls() if getattr(url, "name", None) not in _LEFT_OUT]
        return [
            path("act/<slug:name>/", self.admin_view(ask), {"site": self}, name="act"),
            path("climbers/", self.admin_view(gains.climbers_page), {"site": self}, name="climbers"),
            *stock,
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        menu = [
            {
                "name": capfirst(model._meta.verbose_name_plural),
                "url": reverse(f"admin:moderation_{model._meta.model_name}_changelist"),
                "about": getattr(pages, "about", ""),
                "waiting": model is Case and capped_count(Case.objects.filter(closed=False), 99),
            }
            for model, pages in self._registry.items()
            if self.has_permission(request) and pages.has_view_permission(request)
        ]
        if menu and gains.may_see_climbers(request):
            menu.insert(1, {"name": "Climbers", "url": reverse("admin:climbers"), "about": gains.CLIMBERS_ABOUT})
        name = f"{settings.SITE_NAME} moderation"
        return super().each_context(request) | {"menu": menu, "site_header": name, "site_title": name}

    def app_index(
        self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        return self.index(request)

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        response = super().login(request, extra_context)
        form = (getattr(response, "context_data", None) or {}).get("form")
        if form and form.refusal and form.refusal.code == "rate_limited":
            response.status_code = form.refusal.status
            response["Retry-After"] = form.refusal.headers()["Retry-After"]
        return response
