"""The client's one page, its offline page, and the service worker that shows the latter."""

import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from uuid import UUID

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import Resolver404, resolve
from django.views.decorators.http import require_safe

from accounts.membership import open_to_strangers
from duel2048.arenas import codes
from duel2048.common import links
from duel2048.common.errors import Refused
from duel2048.common.limits.rates import network_of

STATIC = Path(__file__).parent / "static"
# Named in the page, so that a browser fetches them together instead of one level of imports at a time.
MODULES = sorted(
    path.relative_to(STATIC).as_posix() for path in [*STATIC.glob("web/js/**/*.js"), *STATIC.glob("sdk/*.js")]
)

POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "manifest-src 'self'",
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With these two, the browser itself refuses to turn a string into markup.
    "require-trusted-types-for 'script'",
    "trusted-types service-worker",
)
HEADERS = {"Content-Security-Policy": "; ".join(POLICY), "Cache-Control": "no-cache"}

# What a chat app took from the sentence around a link.
STUCK_ON = re.compile(r"[^\w/-]{1,10}\Z")


@open_to_strangers
@require_safe
def shell(request: HttpRequest, title: str = "") -> HttpResponse:
    """`title` is what a chat app shows when it previews the link."""
    return page(request, title)


def page(request: HttpRequest, title: str, status: int = 200, **more: object) -> HttpResponse:
    title = f"{title} · {settings.SITE_NAME}" if title else f"{settings.SITE_NAME}: race a friend to 2048"
    return _guarded(render(request, "web/shell.html", {"title": title, "modules": MODULES} | more, status=status))


def not_found(request: HttpRequest) -> HttpResponse:
    """For a browser: the address that was meant, if that is plain, and else the client, which says what to do."""
    meant = STUCK_ON.sub("", request.path_info)
    with suppress(Resolver404):
        if resolve(meant).func is shell:
            return redirect(meant)
    return page(request, "Nothing here", 404)


@open_to_strangers
@require_safe
def short_link(request: HttpRequest, code: str) -> HttpResponse:
    """On a private server only the client, which has the token, may ask. It also says why a code leads nowhere."""
    if settings.PRIVATE:
        return page(request, "Join a 2048 arena")
    try:
        return redirect(f"/a/{codes.find(code, network_of(request.META.get('REMOTE_ADDR', ''))).id}")
    except Refused as refusal:
        return page(request, "Join a 2048 arena", refusal.status)


@open_to_strangers
@require_safe
def arena_code(request: HttpRequest, id: UUID) -> HttpResponse:
    """A QR code of the arena's link. It says no more than its own address does, so the arena is not looked up."""
    picture = BytesIO()
    segno.make_qr(f"{links.origin_of_request(request)}/a/{id}").save(picture, kind="svg", light="white", omitsize=True)
    return _guarded(HttpResponse(picture.getvalue(), content_type="image/svg+xml"))


@open_to_strangers
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return _guarded(render(request, "web/offline.html", {"title": f"Offline · {settings.SITE_NAME}"}))


@open_to_strangers
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """It names the icon on a home screen."""
    icons = [
        {"src": static("web/icons/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        {"src": static("web/icons/icon-192.png"), "sizes": "192x192", "type": "image/png"},
        {"src": static("web/icons/icon-512.png"), "sizes": "512x512", "type": "image/png"},
        {"src": static("web/icons/icon-512.png"), "sizes": "512x512", "type": "image/png", "purpose": "maskable"},
    ]
    described = {
        "id": "/",
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": "Two players, the same tiles, three minutes.",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#100f24",
        "theme_color": "#100f24",
        "icons": icons,
    }
    return _guarded(JsonResponse(described, content_type="application/manifest+json"))


@open_to_strangers
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker sees only the pages at or below its own address."""
    script = (STATIC / "web" / "service-worker.js").read_bytes()
    return _guarded(HttpResponse(script, content_type="text/javascript"))


def _guarded(response: HttpResponse) -> HttpResponse:
    for name, value in HEADERS.items():
        response[name] = value
    return response
