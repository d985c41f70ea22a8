import os
import ssl

import httpx
import pytest

from tests.stacks import require
from tests.support.tls import make_certificate
from tools.stack import Process, free_port
from tools.stack.programs import ROOT

# What Debian's own nginx.conf gives a site, with every file kept in one folder.
MAIN_CONF = """
daemon off;
pid nginx.pid;
error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    scgi_temp_path temp; uwsgi_temp_path temp;
    include site.conf;
}
"""
AS_OURSELVES = "user root;" if os.geteuid() == 0 else ""  # or its workers could not read the folder


class Nginx(Process):
    """The real nginx on deploy/nginx.conf, with ports, a name and a certificate of its own."""

    def __init__(self, folder, certificate):
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.tls = ssl.create_default_context(cafile=certificate / "fullchain.pem")
        self.certificate = certificate
        self.webroot = folder / "www"
        super().__init__([require("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder / "nginx.log")

    def serve(self, deployment, edit=lambda site: site):
        first, last = deployment.servers[0], deployment.servers[-1]
        site = edit((ROOT / "deploy/nginx.conf").read_text())
        for old, new in {
            "/etc/letsencrypt/live/duel.example.org": str(self.certificate),
            "duel.example.org": "127.0.0.1",
            "127.0.0.1:8001 ": f"127.0.0.1:{first.port} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{last.port} ",
            "/var/www/html": str(self.webroot),
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]": "# listen [::]",
        }.items():
            assert old in site
            site = site.replace(old, new)
        (self.log.parent / "site.conf").write_text(site)
        (self.log.parent / "nginx.conf").write_text(AS_OURSELVES + MAIN_CONF)
        self.start()

    def client(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=30)

    def ready(self):
        try:
            with self.client() as client:
                return client.get("/healthz").is_success
        except httpx.TransportError:
            return False


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    """Not yet started, since the servers behind it need its address first."""
    folder = tmp_path_factory.mktemp("nginx")
    make_certificate(folder)
    proxy = Nginx(folder, folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(folder / "fullchain.pem"))  # for duel2048.client
        yield proxy
    proxy.stop()
