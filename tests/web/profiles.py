"""Browser profiles that note every script error and every breach of the content security policy."""

import json

from tests.web.visitor import DESKTOP, Visitor

# With no GPU, animation doubles what a move costs.
DEFAULTS = {"service_workers": "block", "reduced_motion": "reduce"}


class Profiles:
    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._faults = []

    def new(self, url, *, account=None, device=DESKTOP, clock=False, **options):
        stored = [{"name": "duel2048.session", "value": json.dumps(account.session)}] if account else []
        state = {"origins": [{"origin": url, "localStorage": stored}]} if stored else None
        context = self._browser.new_context(storage_state=state, **DEFAULTS | device | options)
        if clock:
            context.clock.install()
        context.on("weberror", lambda event: self._faults.append(event.error.stack))
        context.on("console", self._note)
        self._contexts.append(context)
        return Visitor(context.new_page(), url)

    def require_no_faults(self):
        faults, self._faults = self._faults, []
        assert not faults, faults

    def close(self):
        for context in self._contexts:
            context.close()

    def _note(self, message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            self._faults.append(message.text)
