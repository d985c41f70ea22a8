"""Redis and mail over TLS, on real listeners."""

import ssl

import httpx
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.ops.commands import duel2048, on_sqlite
from tests.support.tls import make_certificate
from tools.stack import Process, free_port, wait_for
from tools.stack.deployments import Worker
from tools.stack.programs import redis_server


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def redis_port(certificate, tmp_path):
    port = free_port()
    flags = ["--bind", "127.0.0.1", "--port", "0", "--save", "", "--requirepass", "p@ss;word", "--tls-port", str(port)]
    flags += ["--tls-cert-file", certificate[0], "--tls-key-file", certificate[1], "--tls-auth-clients", "no"]
    with Process([redis_server(), *flags], tmp_path / "redis.log") as redis:
        wait_for(lambda: "Ready to accept" in redis.output())
        yield port


@pytest.mark.postgres
def test_the_stack_runs_on_a_redis_whose_certificate_it_trusts(make_cluster, redis_port, certificate):
    url = f"rediss://:p@ss;word@127.0.0.1:{redis_port}?db=2&ssl_ca_certs={certificate[0]}"
    cluster = make_cluster({"REDIS_URL": url}, servers=1)
    wait_for(lambda: httpx.get(f"{cluster.url}/readyz", timeout=30).json().get("status") == "ok")


@pytest.mark.postgres
@pytest.mark.parametrize(("host", "trusted"), [("127.0.0.1", False), ("localhost", True)])
def test_the_worker_refuses_a_certificate_that_is_unknown_or_for_another_name(
    make_cluster, redis_port, certificate, tmp_path, host, trusted
):
    env = make_cluster(servers=0, workers=0).env | {"REDIS_URL": f"rediss://:p%40ss%3Bword@{host}:{redis_port}"}
    if trusted:
        env["SSL_CERT_FILE"] = str(certificate[0])
    worker = Worker(tmp_path / "worker.log", env)
    worker.start()
    try:
        wait_for(lambda: "CERTIFICATE_VERIFY_FAILED" in worker.output())
    finally:
        worker.kill()


class Senders(list):
    """The login with which each mail came."""

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(session.auth_data)
        return "250 OK"


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
def test_mail_is_sent_with_a_login_and_only_to_a_trusted_server(certificate, tmp_path, scheme):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(*certificate)
    senders, port = Senders(), free_port()
    server = Controller(
        senders,
        hostname="127.0.0.1",
        port=port,
        ready_timeout=30,
        authenticator=lambda *asked: AuthResult(success=True, auth_data=tuple(asked[-1])),
        # aiosmtpd counts only STARTTLS as TLS.
        **({"ssl_context": tls, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": tls}),
    )
    env = on_sqlite(tmp_path) | {"DUEL2048_EMAIL_URL": f"{scheme}://ada@example.org:p@ss%2F@127.0.0.1:{port}"}
    server.start()
    try:
        untrusting = duel2048("sendtestemail", "bob@example.org", env=env)
        trusting = duel2048("sendtestemail", "bob@example.org", env=env | {"SSL_CERT_FILE": str(certificate[0])})
    finally:
        server.stop()
    assert "CERTIFICATE_VERIFY_FAILED" in untrusting.stderr
    assert senders == [(b"ada@example.org", b"p@ss/")], trusting.stderr
