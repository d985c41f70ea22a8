"""The one page through which every act goes: it says what will happen, and asks for the reason."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.models import User
from duel2048.moderation.acts import doing
from duel2048.moderation.acts.log import Kind, NotDone, Warrant, may
from duel2048.moderation.acts.shapes import summary
from duel2048.moderation.admin import wording
from duel2048.moderation.admin.buttons import BUTTONS, Button, ReasonForm, kind_needed
from duel2048.moderation.admin.listing import Rows

MOST_AT_ONCE = 200


def ask(request: HttpRequest, name: str, site: admin.AdminSite) -> HttpResponse:
    if name not in BUTTONS:
        raise Http404
    given = request.POST if request.method == "POST" else request.GET
    form = BUTTONS[name].form(request.POST if request.method == "POST" else None, initial={"arena": given.get("arena")})
    return _respond(request, site, name, given.get("targets", "").split(), given.get("next", ""), form)


def in_bulk(name: str, description: str, column: str = "pk") -> Callable[..., HttpResponse]:
    """An action for a list, on the rows' `column`."""

    def action(listing: Any, request: HttpRequest, rows: Rows) -> HttpResponse:
        ids = [str(target) for target in rows.values_list(column, flat=True)[: MOST_AT_ONCE + 1] if target]
        return _respond(request, listing.admin_site, name, ids, request.get_full_path(), BUTTONS[name].form())

    action.__name__ = name
    return admin.action(description=description)(action)


def _respond(
    request: HttpRequest, site: admin.AdminSite, name: str, ids: list[str], back: str, form: ReasonForm
) -> HttpResponse:
    button, author, home = BUTTONS[name], cast(User, request.user), reverse("admin:index")
    back = back if back.startswith(home) and back.isprintable() and len(back) < 2000 else home
    targets = _find(button, ids[:MOST_AT_ONCE])
    if not all(may(author, kind_needed(name, target)) for target in targets):
        raise PermissionDenied
    if not targets or len(ids) > MOST_AT_ONCE:
        problem = f"Choose at most {MOST_AT_ONCE} at a time." if targets else "There is nothing to do that to."
        messages.warning(request, problem)
        return HttpResponseRedirect(back)
    if form.is_valid():
        done, refusals = _do(name, author, targets, dict(form.cleaned_data))
        if done or len(targets) > 1:
            _tell(request, done, refusals)
            return HttpResponseRedirect(back)
        form.add_error(None, next(iter(refusals)))
    context = {
        "title": button.label,
        "name": name,
        "button": button,
        "form": form,
        "back": back,
        "ids": " ".join(str(target.pk) for target in targets),
        "targets": [wording.describe(target) for target in targets],
    }
    return TemplateResponse(request, "moderation/ask.html", site.each_context(request) | context)


def _find(button: Button, ids: list[str]) -> list[Any]:
    try:
        return list(button.model._default_manager.filter(pk__in=ids))
    except (ValidationError, ValueError, OverflowError):
        return []


def _do(name: str, author: User, targets: Sequence[Any], fields: dict[str, Any]) -> tuple[list[str], Counter[str]]:
    by, done, refusals = Warrant(author, fields.pop("reason"), fields.pop("message", "")), [], Counter[str]()
    for target in targets:
        try:
            act = doing.reverse(by, target) if name == "reverse" else doing.do(by, Kind(name), target.pk, **fields)
            done.append(summary(act))
        except NotDone as refusal:
            refusals[str(refusal)] += 1
    return done, refusals


def _tell(request: HttpRequest, done: list[str], refusals: Counter[str]) -> None:
    if done:
        messages.success(request, f"{done[0]}." if len(done) == 1 else f"Done for {len(done)}.")
    for why, count in refusals.most_common(5):
        messages.warning(request, f"{count} left alone: {why}")
