"""Requests generated from the served description, valid and not, get no 500 and no reply outside it.

For a longer hunt: SCHEMATHESIS_SEED=7 SCHEMATHESIS_EXAMPLES=200 make test ARGS="-sk schemathesis --timeout 0"
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from duel2048.description.routes import routes
from tests.support.contract import check_reply, route_of
from tools.stack.programs import ROOT

CONFIG = Path(__file__).with_name("schemathesis.toml")
# Two succeed only with a mailed code and one with a provider's proof. Schemathesis leaves out the description's route.
OUT_OF_REACH = {"check_password_reset", "confirm_password_reset", "register_through_provider", "get_openapi"}
MAKE_MODERATOR = """
from accounts import models, tokens
print(tokens.issue(models.User.objects.create_superuser("root"))[1])
"""
# A route with several uses can succeed in just one. Some reply of the route must show each of these.
USES = {
    ("post", "/api/v1/duels"): ('"kind":"house"', '"kind":"ghost"'),
    ("post", "/api/v1/games"): ('"daily":"', '"daily":null'),
    ("put", "/api/v1/queue"): ('"arena":"', '"mode":"'),
    ("get", "/api/v1/results"): ('"status":"finished"',),
    ("get", "/api/v1/users/{username}/duels"): ('"status":"finished"',),
}


@pytest.mark.timeout(600)
def test_generated_requests_get_described_replies(make_cluster, tmp_path):
    cluster = make_cluster(servers=1)
    origin, traffic = cluster.url, tmp_path / "traffic.har"
    token = cluster.manage("shell", "--command", MAKE_MODERATOR).stdout.split()[-1]
    command = [
        *(sys.executable, "-m", "schemathesis.cli", f"--config-file={CONFIG}", "run"),
        f"{origin}/api/v1/openapi.json",
        f"--url={origin}",
        f"--seed={os.environ.get('SCHEMATHESIS_SEED', 2048)}",
        f"--max-examples={os.environ.get('SCHEMATHESIS_EXAMPLES', 10)}",
        "--phases=examples,coverage,fuzzing",
        f"--report-har-path={traffic}",
    ]
    env = os.environ | {"PYTHONPATH": str(ROOT), "no_proxy": "*", "MODERATORS_TOKEN": token}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    print(done.stdout, done.stderr)
    assert done.returncode == 0

    succeeded, entries = defaultdict(list), json.loads(traffic.read_text())["log"]["entries"]
    for entry in entries:
        method, url, reply = entry["request"]["method"], entry["request"]["url"], entry["response"]
        media_type = next((each["value"] for each in reply["headers"] if each["name"].lower() == "content-type"), "")
        check_reply(method, url, reply["status"], media_type, reply["content"].get("text") or "")
        if reply["status"] < 300:
            succeeded[method.lower(), route_of(urlsplit(url).path)].append(reply["content"].get("text") or "")
    print(f"{len(entries):,} requests; {sum(map(len, succeeded.values())):,} succeeded")
    never = {route.operation.name for route in routes() if (route.method, route.path) not in succeeded}
    assert sorted(never - OUT_OF_REACH) == []
    assert not [(route, use) for route in USES for use in USES[route] if use not in "".join(succeeded[route])]
