"""Each file in deploy/ that is not run for real passes the check of the program that reads it."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.stacks import require
from tools.stack import find_program, free_port
from tools.stack.programs import ROOT

SECRETS = {"DOMAIN": "duel.example.org", "POSTGRES_PASSWORD": "one", "DUEL2048_SECRET_KEY": "two"}


@pytest.fixture
def deploy(tmp_path):
    return shutil.copytree(ROOT / "deploy", tmp_path / "deploy", ignore=shutil.ignore_patterns(".env"))


def run(folder, *command):
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def compose_config(deploy, settings):
    (deploy / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    plugin = find_program("docker") and run(deploy, "docker", "compose", "version").returncode == 0
    return run(deploy, *(["docker", "compose"] if plugin else [require("docker-compose")]), "config")


def test_compose_accepts_its_file_and_every_service_has_a_health_check(deploy):
    done = compose_config(deploy, SECRETS)
    assert done.returncode == 0, done.stderr
    services = yaml.safe_load(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    # Ours has its check in the image.
    assert all("healthcheck" in s or s["image"] == "duel2048:local" for s in services.values())


def test_composes_proxy_has_ipv6_and_is_trusted_at_either_address(deploy):
    config = yaml.safe_load(compose_config(deploy, SECRETS).stdout)
    front = config["networks"]["front"]
    assert front["enable_ipv6"]
    trusted = config["services"]["server-1"]["environment"]["DUEL2048_TRUSTED_PROXIES"]
    assert trusted.split(",") == [each["subnet"] for each in front["ipam"]["config"]]


@pytest.mark.parametrize("missing", ["POSTGRES_PASSWORD", "DUEL2048_SECRET_KEY"])
def test_compose_has_no_default_secret(deploy, missing):
    done = compose_config(deploy, {name: value for name, value in SECRETS.items() if name != missing})
    assert done.returncode != 0
    assert "set it in .env" in done.stderr


def test_systemd_accepts_the_units(deploy):
    units = list((deploy / "systemd").iterdir())
    for unit in units:  # it checks that the program exists
        unit.write_text(unit.read_text().replace("/opt/duel2048/bin/duel2048", sys.executable))
    done = run(deploy, require("systemd-analyze"), "verify", *units)
    assert done.returncode == 0, done.stderr
    assert "duel2048" not in done.stderr


def wait_as_systemd_does(port, pid):
    (line,) = re.findall(r"^ExecStartPost=(.*)", (ROOT / "deploy/systemd/duel2048-server@.service").read_text(), re.M)
    command = shlex.split(line.replace("%i", str(port)).replace("$$", "$"))
    return subprocess.run(command, env={"PATH": os.environ["PATH"], "MAINPID": str(pid)}, timeout=20).returncode


def test_the_servers_unit_waits_for_an_answer_but_not_for_a_server_that_has_died(embedded):
    require("curl")
    (server,) = embedded.servers
    assert wait_as_systemd_does(server.port, server.pid) == 0
    with subprocess.Popen(["true"]) as dead:
        pass
    assert wait_as_systemd_does(free_port(), dead.pid) == 1


def test_no_unit_forbids_the_home_folder_in_which_libpq_looks_for_certificates():
    for unit in (ROOT / "deploy/systemd").glob("*.service"):
        assert re.findall(r"^ProtectHome=(.*)", unit.read_text(), re.MULTILINE) == ["tmpfs"]


def test_prometheus_accepts_its_files_and_each_alert_fires_when_it_should(deploy):
    (deploy / "prometheus/duel2048-token").write_text("token")
    for arguments in (
        ("check", "config", deploy / "prometheus/prometheus.yml"),
        ("test", "rules", ROOT / "tests/deploy/alert_cases.yml"),
    ):
        done = run(deploy, require("promtool"), *arguments)
        assert done.returncode == 0, done.stdout + done.stderr


def test_every_alert_has_a_case():
    alerts = re.findall(r"alert: (\w+)", (ROOT / "deploy/prometheus/alerts.yml").read_text())
    cases = re.findall(r"alertname: (\w+)", (ROOT / "tests/deploy/alert_cases.yml").read_text())
    assert set(alerts) == set(cases)
