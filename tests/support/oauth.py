"""An app's side of signing in."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from duel2048.api.resource import FORM
from tests.support.players import Api

# The pair from RFC 7636, appendix B.
VERIFIER, CHALLENGE = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk", "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
ASKING = {
    "response_type": "code",
    "client_id": "Duel Stats",
    "redirect_uri": "https://stats.example/back",
    "state": "a b&c",
    "code_challenge": CHALLENGE,
    "code_challenge_method": "S256",
}


def changed(fields, changes):
    return {name: value for name, value in (fields | changes).items() if value is not None}


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def new_code(player, **changes):
    return query_of(player.post("/oauth/grants", changed(ASKING, changes))["redirect"])["code"]


def form_for(code, /, **changes):
    fields = {name: ASKING[name] for name in ("client_id", "redirect_uri")}
    return changed(fields | {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}, changes)


def post_form(path, fields, headers=None):
    return Api().request("POST", path, urlencode(fields, doseq=True).encode(), FORM, headers)


def trade(code, /, **changes):
    return post_form("/oauth/token", form_for(code, **changes)).json()


def let_in(player, **changes):
    """The API, as an app that the player has let in."""
    same = {name: changes[name] for name in changes.keys() & {"client_id", "redirect_uri"}}
    return Api(trade(new_code(player, **changes), **same)["access_token"])
