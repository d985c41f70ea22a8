"""A stranger tries every route and page of a private server. They come from the URLs, so a new one is tried too."""

import re

import pytest
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, path
from django.utils.regex_helper import normalize
from rest_framework.response import Response

from duel2048 import urls
from duel2048.api.resource import Resource, operation
from duel2048.description.routes import routes
from duel2048.ops import health
from tests.access.test_routes import TABLE, Scene, full_path
from tests.support.players import Api

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
# All that answers without a token. Add nothing that says anything about a member.
OPEN = {
    "GET /api/v1/config",
    *(f"GET /api/v1/{name}" for name in ("openapi.json", "asyncapi.json", "docs", "docs/socket", "docs/console")),
    *(f"GET /{name}" for name in ("healthz", "readyz", ".well-known/oauth-authorization-server")),
    *(f"POST /api/v1/auth/{name}" for name in ("guest", "register", "login", "oidc/register")),
    *(f"POST /api/v1/auth/password-reset{step}" for step in ("", "/check", "/confirm")),
    *(f"POST /api/v1/oauth/{name}" for name in ("token", "revoke")),
}


@pytest.fixture
def private(db, settings):
    settings.PRIVATE, settings.JOIN_CODE, settings.METRICS_TOKEN = True, "maple tree", "for the host alone"


def examples(pattern):
    """Paths that match. Django's own `normalize` makes one, but knows no alternatives or named groups."""
    pattern = re.sub(r"\(\?P<\w+>", "(?:", pattern)
    if choice := re.search(r"\(\?:([\w/|-]+\|[\w/|-]+)\)", pattern):
        return [each for part in choice[1].split("|") for each in examples(pattern.replace(choice[0], part, 1))]
    return [text for text, _ in normalize(pattern)]


def every_path(patterns=None, prefix="/", namespace=None):
    for each in patterns or get_resolver().url_patterns:
        for example in examples(each.pattern.regex.pattern):
            if isinstance(each, URLResolver):
                yield from every_path(each.url_patterns, prefix + example, each.namespace or namespace)
            else:
                assert each.pattern.match(example), f"no example was found for {each.pattern}"
                yield prefix + example, namespace


def paths_in(*namespaces):
    return {url for url, namespace in every_path() if namespace in namespaces}


def test_every_route_needs_a_token_but_the_few_that_let_one_in(private, client, monkeypatch):
    # On SQLite, the probe's own thread could not write while this test's transaction is open.
    monkeypatch.setattr(health.PULSE, "answer", health.read_pulse)
    paths = {url for url, _ in every_path()} - paths_in("web", "admin") - {"/api/"}  # the last is "no such route"
    assert len(paths) >= len({route.path for route in routes()})
    answered = {
        f"{method.replace('HEAD', 'GET')} {url}"
        for url in paths
        for method in METHODS
        if client.generic(method, url).status_code not in (401, 405)
    }
    assert answered == OPEN


def test_no_page_reads_the_database_and_none_is_shut_to_members(private, client, django_assert_num_queries):
    """A browser sends no token for a page. So a page is the client, which then asks the API."""
    pages = paths_in("web")
    assert {"/", "/leaderboards", "/manifest.json", "/oauth/authorize"} <= pages
    for url in pages:
        with django_assert_num_queries(0):
            reply = client.get(url)
        assert (reply.status_code != 401, reply["X-Robots-Tag"]) == (True, "noindex"), url


def test_every_page_of_the_admin_leads_to_its_login(private, client):
    pages = paths_in("admin") - {"/admin/login/"}
    assert len(pages) > 10
    for url in pages:
        for reply in (client.get(url, follow=True), client.post(url, follow=True)):
            assert reply.redirect_chain[-1][0].startswith("/admin/login/"), url


def test_a_stranger_cannot_tell_what_exists_and_a_member_still_reads_it(db, clock, settings):
    scene = Scene(clock)
    scene.begin_duel()
    rows = [row for row, answers in TABLE.items() if row.startswith("GET") and answers[-1] == 200]
    paths = {full_path(row.split()[1].format_map(scene)) for row in rows} - {row.split()[1] for row in OPEN}
    assert len(paths) > 10
    settings.PRIVATE = True
    of_nothing = scene.nobody.request("GET", "/users/unknown")
    for url in paths:
        refused, read = (each.request("GET", f"http://testserver{url}") for each in (scene.nobody, scene.stranger))
        assert (refused.status_code, refused.content) == (401, of_nothing.content), url
        assert read.status_code == 200, url
        assert {"private", "no-store"} <= set(read["Cache-Control"].split(", "))


def test_a_projector_is_shown_just_what_a_public_server_shows_to_nobody(db, clock, settings):
    scene = Scene(clock)
    scene.begin_duel()
    projector = Api(scene.owner.post("/me/tokens", {"name": "Projector", "scopes": ["watch"]})["token"])
    rows = [row.split()[1] for row in TABLE if row.startswith("GET /") and not row.startswith("GET //")]
    urls = [f"http://testserver{full_path(row.format_map(scene))}" for row in rows if row != "/config"]
    statuses = set()
    for url in urls:
        settings.PRIVATE = False
        public = scene.nobody.request("GET", url)
        settings.PRIVATE = True
        shown = projector.request("GET", url)
        statuses.add(shown.status_code)
        if public.status_code == 401:
            assert shown.status_code == 403, url
        else:
            assert (shown.status_code, shown.content) == (public.status_code, public.content), url
    assert {200, 403} <= statuses
    projector.post("/auth/logout", expect=204)
    projector.get("/duels", "unauthenticated")


class Careless(Resource):
    def get(self, request):
        return Response("ada")

    @operation("careless", "anyone", {200: None})
    def post(self, request):
        return Response("ada")


urlpatterns = [
    path("careless", Careless.as_view()),
    path("page", lambda request: HttpResponse("ada")),
    path("api/v1/plain", lambda request: HttpResponse("ada")),
    *urls.urlpatterns,
]


@pytest.mark.parametrize(
    ("method", "url"), [("GET", "/careless"), ("POST", "/careless"), ("GET", "/page"), ("GET", "/api/v1/plain/")]
)
def test_what_is_added_with_no_thought_of_this_is_closed(client, settings, method, url):
    settings.ROOT_URLCONF = __name__
    assert client.generic(method, url).status_code == 200
    settings.PRIVATE = True
    assert client.generic(method, url).status_code == 401
