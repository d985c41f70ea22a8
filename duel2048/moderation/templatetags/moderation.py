from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from duel2048.common import clock
from duel2048.moderation.acts.log import may
from duel2048.moderation.acts.shapes import ban_length, summary
from duel2048.moderation.admin import wording
from duel2048.moderation.admin.buttons import BUTTONS, kind_needed

register = template.Library()

for _words in (
    ban_length,
    wording.duel_standing,
    wording.game_kind,
    wording.game_standing,
    wording.outcome,
    wording.player,
    wording.standing,
    summary,
    wording.target_of,
    wording.when,
):
    register.filter(_words)
register.simple_tag(wording.link)
register.filter("banned", lambda user: user.is_banned(clock.now()))
register.filter("page_numbers", lambda listed: listed.paginator.get_elided_page_range(listed.page_num))


@register.simple_tag(takes_context=True)
def button(context: template.RequestContext, name: str, target: Any, text: str = "", **given: Any) -> str:
    """Leads to the page that asks for the reason, and from there back here. Empty without the permission."""
    request: Any = context.request
    if not may(request.user, kind_needed(name, target)):
        return ""
    button, query = BUTTONS[name], urlencode({"targets": target.pk, "next": request.path, **given})
    return format_html(
        '<a class="act-button{}" href="{}?{}">{}</a>',
        " grave" * button.grave,
        reverse("admin:act", args=[name]),
        query,
        text or button.label,
    )
