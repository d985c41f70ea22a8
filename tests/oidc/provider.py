from pathlib import Path

from tests.description.node import node_with
from tools.stack import Process, free_port
from tools.stack.programs import ROOT

PACKAGES = ROOT / "tools/description"


class Provider(Process):
    """npm's oidc-provider, with the server at `origin` as its one client."""

    def __init__(self, folder, origin):
        port, script = free_port(), Path(__file__).with_suffix(".mjs")
        self.settings = {
            "OIDC_ISSUER": f"http://127.0.0.1:{port}",
            "OIDC_CLIENT_ID": "duel2048",
            "OIDC_CLIENT_SECRET": "sesame",
        }
        command = [node_with(PACKAGES), script, PACKAGES, port, f"{origin}/auth/oidc/callback"]
        super().__init__(command, folder / "provider.log")

    def ready(self):
        return "Listening." in self.output()
